#include "transfer.h"

#include <curl/curl.h>
#include <pthread.h>

typedef struct {
    TransferRequest request;
    CURL *curl;
} Transfer;

static void start_curl(void) { curl_global_init(CURL_GLOBAL_DEFAULT); }

static size_t receive(char *data, size_t one, size_t size, void *context) {
    Transfer *transfer = context;
    long status = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
    return transfer->request.receive(transfer->request.context, status, data, size) ? size : 0;
}

static int tick(void *context, curl_off_t total, curl_off_t done, curl_off_t to_send, curl_off_t sent) {
    Transfer *transfer = context;
    return !transfer->request.goes_on(transfer->request.context);
}

static bool is_broken(CURLcode code) {
    return code == CURLE_PARTIAL_FILE || code == CURLE_RECV_ERROR || code == CURLE_SEND_ERROR ||
           code == CURLE_GOT_NOTHING || code == CURLE_HTTP2 || code == CURLE_HTTP2_STREAM;
}

TransferResult transfer_get(TransferRequest request) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_curl);
    CURL *curl = curl_easy_init();
    if (!curl) return (TransferResult){.fault = curl_easy_strerror(CURLE_FAILED_INIT)};
    Transfer transfer = {request, curl};
    struct curl_slist *headers = request.authorization ? curl_slist_append(NULL, request.authorization) : NULL;
    curl_easy_setopt(curl, CURLOPT_URL, request.url);
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "rostrum");
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_RANGE, request.range);
    if (request.certificates) curl_easy_setopt(curl, CURLOPT_CAINFO, request.certificates);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, tick);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
    CURLcode code = curl_easy_perform(curl);
    TransferResult result = {.fault = code ? curl_easy_strerror(code) : NULL, .is_broken = is_broken(code)};
    curl_off_t wait = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &result.status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &wait);
    result.retry_after = wait;
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    return result;
}

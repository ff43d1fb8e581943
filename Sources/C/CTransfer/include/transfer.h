// One HTTP GET through libcurl, whose variadic calls Swift cannot make.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *url;
    /// A whole `Authorization` line, or NULL. It does not follow a redirect to another host, port or scheme.
    const char *authorization;
    /// The bytes wanted, such as "100-", or NULL for all.
    const char *range;
    /// A file of trusted certificates, or NULL for the system's.
    const char *certificates;
    void *context;
    /// Given each piece of the final answer's body. Returning false ends the transfer.
    bool (*receive)(void *context, long status, const void *data, size_t size);
    /// Called at least once a second. Returning false ends the transfer.
    bool (*goes_on)(void *context);
} TransferRequest;

typedef struct {
    /// The final answer's HTTP status, or 0.
    long status;
    /// The seconds that the server asks a client to wait, or 0.
    int64_t retry_after;
    /// What kept the answer from coming whole, in a string that lasts for ever, or NULL.
    const char *fault;
    /// Whether that was a connection which broke, rather than one which could not be made.
    bool is_broken;
} TransferResult;

/// Follows redirects, and honours the proxy variables.
TransferResult transfer_get(TransferRequest request);

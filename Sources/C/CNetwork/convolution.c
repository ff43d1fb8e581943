#include "convolution.h"

#include <pthread.h>
#include <stdlib.h>

#include "libraries.h"

#ifdef HAS_ONEDNN

// In what follows, a call that fails leaves its result null, and oneDNN refuses null arguments,
// so that checking the last step of a chain checks them all.

struct RostrumConvolution {
    RostrumConvolutionShape shape;
    dnnl_stream_t stream;
    dnnl_primitive_desc_t description;
    dnnl_primitive_t primitive;
    dnnl_memory_t input, bias, output, scratch;
};

// Packed weights and the primitives that read them must belong to the same engine.
static dnnl_engine_t shared_engine;
static pthread_once_t shared_engine_once = PTHREAD_ONCE_INIT;

static void make_shared_engine(void) { dnnl_engine_create(&shared_engine, dnnl_cpu, 0); }

#if DNNL_VERSION_MAJOR >= 3

typedef const_dnnl_memory_desc_t Layout;

static dnnl_memory_desc_t make_layout(
    int rank, const dnnl_dims_t sizes, dnnl_data_type_t type, dnnl_format_tag_t order) {
    dnnl_memory_desc_t layout = NULL;
    dnnl_memory_desc_create_with_tag(&layout, rank, sizes, type, order);
    return layout;
}

static void free_layout(Layout layout) { dnnl_memory_desc_destroy((dnnl_memory_desc_t)layout); }

static void describe(
    RostrumConvolution *self, Layout input, Layout weights, Layout bias, Layout output,
    const dnnl_dims_t padding, const_dnnl_primitive_attr_t attributes) {
    dnnl_convolution_forward_primitive_desc_create(
        &self->description, shared_engine, dnnl_forward_inference, dnnl_convolution_direct, input,
        weights, bias, output, (dnnl_dims_t){1, 1}, NULL, padding, padding, attributes);
}

#else

typedef const dnnl_memory_desc_t *Layout;

static Layout make_layout(
    int rank, const dnnl_dims_t sizes, dnnl_data_type_t type, dnnl_format_tag_t order) {
    dnnl_memory_desc_t *layout = calloc(1, sizeof *layout);
    dnnl_memory_desc_init_by_tag(layout, rank, sizes, type, order);
    return layout;
}

static void free_layout(Layout layout) { free((void *)layout); }

static void describe(
    RostrumConvolution *self, Layout input, Layout weights, Layout bias, Layout output,
    const dnnl_dims_t padding, const_dnnl_primitive_attr_t attributes) {
    dnnl_convolution_desc_t operation;
    dnnl_status_t status = dnnl_convolution_forward_desc_init(
        &operation, dnnl_forward_inference, dnnl_convolution_direct, input, weights, bias, output,
        (dnnl_dims_t){1, 1}, padding, padding);
    if (status != dnnl_success) return;
    dnnl_primitive_desc_create(&self->description, &operation, attributes, shared_engine, NULL);
}

#endif

static Layout weights_layout(RostrumConvolutionShape shape, dnnl_format_tag_t order) {
    dnnl_dims_t sizes = {shape.outputs, shape.inputs, shape.side, shape.side};
    return make_layout(4, sizes, shape.isQuantised ? dnnl_s8 : dnnl_f32, order);
}

static Layout grid_layout(RostrumConvolutionShape shape, long channels, dnnl_data_type_t type) {
    return make_layout(4, (dnnl_dims_t){1, channels, shape.rows, shape.columns}, type, dnnl_nhwc);
}

static Layout chosen_layout(const RostrumConvolution *self, dnnl_query_t which) {
    return dnnl_primitive_desc_query_md(self->description, which, 0);
}

static dnnl_memory_t make_memory(Layout layout, const void *bytes) {
    dnnl_memory_t memory = NULL;
    dnnl_memory_create(&memory, layout, shared_engine, (void *)bytes);
    return memory;
}

static void choose_kernel(RostrumConvolution *self) {
    RostrumConvolutionShape shape = self->shape;
    Layout input = grid_layout(shape, shape.inputs, shape.isQuantised ? dnnl_u8 : dnnl_f32);
    Layout weights = weights_layout(shape, dnnl_format_tag_any);
    Layout bias = make_layout(1, (dnnl_dims_t){shape.outputs}, dnnl_f32, dnnl_a);
    Layout output = grid_layout(shape, shape.outputs, dnnl_f32);
    // With the library's own scratchpad, a primitive may run only on the thread that made it.
    dnnl_primitive_attr_t attributes = NULL;
    dnnl_primitive_attr_create(&attributes);
    dnnl_primitive_attr_set_scratchpad_mode(attributes, dnnl_scratchpad_mode_user);
    dnnl_dims_t padding = {shape.side / 2, shape.side / 2};
    describe(self, input, weights, shape.isQuantised ? NULL : bias, output, padding, attributes);
    self->input = make_memory(input, NULL);
    self->bias = make_memory(bias, NULL);
    self->output = make_memory(output, NULL);
    dnnl_primitive_attr_destroy(attributes);
    free_layout(input), free_layout(weights), free_layout(bias), free_layout(output);
}

RostrumConvolution *rostrum_convolution_create(RostrumConvolutionShape shape) {
    RostrumConvolution *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    stay_on_this_thread();
    pthread_once(&shared_engine_once, make_shared_engine);
    self->shape = shape;
    choose_kernel(self);
    dnnl_stream_create(&self->stream, shared_engine, dnnl_stream_default_flags);
    if (dnnl_primitive_create(&self->primitive, self->description) == dnnl_success) {
        Layout scratch = chosen_layout(self, dnnl_query_scratchpad_md);
        self->scratch = make_memory(scratch, DNNL_MEMORY_ALLOCATE);
    }
    if (self->scratch) return self;
    rostrum_convolution_destroy(self);
    return NULL;
}

void rostrum_convolution_destroy(RostrumConvolution *self) {
    dnnl_memory_destroy(self->input);
    dnnl_memory_destroy(self->bias);
    dnnl_memory_destroy(self->output);
    dnnl_memory_destroy(self->scratch);
    dnnl_primitive_destroy(self->primitive);
    dnnl_primitive_desc_destroy(self->description);
    dnnl_stream_destroy(self->stream);
    free(self);
}

const char *rostrum_convolution_kernel(const RostrumConvolution *self) {
    const char *name = "";
    dnnl_primitive_desc_query(self->description, dnnl_query_impl_info_str, 0, &name);
    return name;
}

static dnnl_memory_t reordered(const RostrumConvolution *self, const_dnnl_memory_t source) {
    stay_on_this_thread();
    Layout given = NULL, wanted = chosen_layout(self, dnnl_query_weights_md);
    dnnl_memory_get_memory_desc(source, &given);
    dnnl_memory_t packed = make_memory(wanted, DNNL_MEMORY_ALLOCATE);
    dnnl_primitive_desc_t description = NULL;
    dnnl_primitive_t reorder = NULL;
    dnnl_reorder_primitive_desc_create(
        &description, given, shared_engine, wanted, shared_engine, NULL);
    dnnl_primitive_create(&reorder, description);
    dnnl_exec_arg_t arguments[] = {{DNNL_ARG_FROM, (dnnl_memory_t)source}, {DNNL_ARG_TO, packed}};
    dnnl_status_t status = dnnl_primitive_execute(reorder, self->stream, 2, arguments);
    dnnl_stream_wait(self->stream);
    dnnl_primitive_destroy(reorder);
    dnnl_primitive_desc_destroy(description);
    if (status == dnnl_success) return packed;
    dnnl_memory_destroy(packed);
    return NULL;
}

RostrumPackedWeights *rostrum_convolution_pack(const RostrumConvolution *self, const void *weights) {
    Layout given = weights_layout(self->shape, dnnl_oihw);
    dnnl_memory_t source = make_memory(given, weights);
    dnnl_memory_t packed = reordered(self, source);
    dnnl_memory_destroy(source);
    free_layout(given);
    return packed;
}

RostrumPackedWeights *rostrum_convolution_repack(
    const RostrumConvolution *self, const RostrumPackedWeights *weights) {
    return reordered(self, weights);
}

void rostrum_packed_weights_destroy(RostrumPackedWeights *weights) { dnnl_memory_destroy(weights); }

bool rostrum_convolution_accepts(
    const RostrumConvolution *self, const RostrumPackedWeights *weights) {
    Layout layout = NULL;
    dnnl_memory_get_memory_desc(weights, &layout);
    return dnnl_memory_desc_equal(layout, chosen_layout(self, dnnl_query_weights_md));
}

bool rostrum_convolution_run(
    RostrumConvolution *self, const RostrumPackedWeights *weights, const float *bias,
    const void *input, float *output) {
    stay_on_this_thread();
    dnnl_memory_set_data_handle(self->input, (void *)input);
    dnnl_memory_set_data_handle(self->bias, (void *)bias);
    dnnl_memory_set_data_handle(self->output, output);
    dnnl_exec_arg_t arguments[] = {
        {DNNL_ARG_SRC, self->input},
        {DNNL_ARG_WEIGHTS, (dnnl_memory_t)weights},
        {DNNL_ARG_DST, self->output},
        {DNNL_ARG_SCRATCHPAD, self->scratch},
        {DNNL_ARG_BIAS, self->bias},
    };
    int count = self->shape.isQuantised ? 4 : 5;
    return dnnl_primitive_execute(self->primitive, self->stream, count, arguments) == dnnl_success
        && dnnl_stream_wait(self->stream) == dnnl_success;
}

#else

// Without oneDNN no convolution is ever made, so only the first of these is called.
RostrumConvolution *rostrum_convolution_create(RostrumConvolutionShape shape) { return NULL; }
void rostrum_convolution_destroy(RostrumConvolution *self) {}
const char *rostrum_convolution_kernel(const RostrumConvolution *self) { return ""; }
RostrumPackedWeights *rostrum_convolution_pack(const RostrumConvolution *self, const void *weights) { return NULL; }
RostrumPackedWeights *rostrum_convolution_repack(
    const RostrumConvolution *self, const RostrumPackedWeights *weights) { return NULL; }
void rostrum_packed_weights_destroy(RostrumPackedWeights *weights) {}
bool rostrum_convolution_accepts(const RostrumConvolution *self, const RostrumPackedWeights *weights) { return false; }
bool rostrum_convolution_run(
    RostrumConvolution *self, const RostrumPackedWeights *weights, const float *bias, const void *input,
    float *output) { return false; }

#endif

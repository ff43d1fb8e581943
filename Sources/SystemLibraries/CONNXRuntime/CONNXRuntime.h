// The few calls of ONNX Runtime that we make. It is loaded at run time, so building needs no header or library.
//
// Its calls are slots in one table, which later releases only ever add to. These are all in version 1 of the table.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// Any of its objects.
typedef struct ONNXObject *_Nullable ONNXHandle;
typedef ONNXHandle *_Nonnull ONNXOut;
/// Null for success, and otherwise an object to release.
typedef ONNXHandle ONNXStatus;

typedef void (*_Nonnull ONNXRelease)(ONNXHandle);
typedef ONNXStatus (*_Nonnull ONNXSetNumber)(ONNXHandle, int);
typedef ONNXStatus (*_Nonnull ONNXGetCount)(ONNXHandle, size_t *_Nonnull);
typedef ONNXStatus (*_Nonnull ONNXGetType)(ONNXHandle session, size_t index, ONNXOut);
typedef ONNXStatus (*_Nonnull ONNXGetName)(ONNXHandle session, size_t index, ONNXHandle allocator,
                                          char *_Nullable *_Nonnull);

#define UNUSED(first, last) const void *_Nullable slots_from_##first[last - first + 1]

typedef struct {
    UNUSED(0, 1);
    const char *_Nonnull (*_Nonnull message_of_status)(ONNXStatus);
    ONNXStatus (*_Nonnull make_environment)(int log_level, const char *_Nonnull name, ONNXOut);
    UNUSED(4, 5);
    ONNXStatus (*_Nonnull disable_telemetry)(ONNXHandle environment);
    ONNXStatus (*_Nonnull make_session)(ONNXHandle environment, const char *_Nonnull path, ONNXHandle options, ONNXOut);
    UNUSED(8, 8);
    ONNXStatus (*_Nonnull run)(ONNXHandle session, ONNXHandle options, const char *_Nullable const *_Nonnull input_names,
                               const ONNXHandle *_Nonnull inputs, size_t input_count,
                               const char *_Nullable const *_Nonnull output_names, size_t output_count, ONNXOut outputs);
    ONNXStatus (*_Nonnull make_options)(ONNXOut);
    UNUSED(11, 21);
    ONNXSetNumber set_log_level;
    UNUSED(23, 23);
    ONNXSetNumber set_threads;
    UNUSED(25, 29);
    ONNXGetCount count_inputs, count_outputs;
    UNUSED(32, 32);
    ONNXGetType type_of_input, type_of_output;
    UNUSED(35, 35);
    ONNXGetName name_of_input, name_of_output;
    UNUSED(38, 47);
    ONNXStatus (*_Nonnull make_tensor)(ONNXHandle allocator, const int64_t *_Nonnull shape, size_t rank, int element,
                                       ONNXOut);
    UNUSED(49, 50);
    ONNXStatus (*_Nonnull bytes_of_tensor)(ONNXHandle, void *_Nullable *_Nonnull);
    UNUSED(52, 54);
    /// Gives null for a type that is no tensor's. The form belongs to the type.
    ONNXStatus (*_Nonnull form_of_type)(ONNXHandle, ONNXOut);
    UNUSED(56, 59);
    ONNXStatus (*_Nonnull element_of_form)(ONNXHandle, int *_Nonnull);
    ONNXGetCount rank_of_form;
    ONNXStatus (*_Nonnull shape_of_form)(ONNXHandle, int64_t *_Nonnull shape, size_t rank);
    UNUSED(63, 64);
    ONNXStatus (*_Nonnull form_of_tensor)(ONNXHandle, ONNXOut);
    UNUSED(66, 75);
    ONNXStatus (*_Nonnull free_memory)(ONNXHandle allocator, void *_Nullable);
    UNUSED(77, 77);
    ONNXStatus (*_Nonnull default_allocator)(ONNXOut);
    UNUSED(79, 92);
    ONNXRelease release_status;
    UNUSED(94, 94);
    ONNXRelease release_session, release_tensor;
    UNUSED(97, 97);
    ONNXRelease release_type, release_form, release_options;
} ONNXCalls;

#undef UNUSED

_Static_assert(sizeof(ONNXCalls) == 101 * sizeof(void *), "Each call must be in its own slot.");

/// What the library's one symbol, `OrtGetApiBase`, returns.
typedef struct {
    const ONNXCalls *_Nullable (*_Nonnull calls)(uint32_t version);
} ONNXEntrance;

typedef const ONNXEntrance *_Nonnull (*ONNXGetEntrance)(void);

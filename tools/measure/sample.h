// One call's operands, and running many of them through a kernel.
#ifndef SUITE_SAMPLE_H
#define SUITE_SAMPLE_H

#include "measure/device.h"
#include "measure/random.h"

enum { MAX_INPUTS = 8, MAX_OUTPUTS = 4, SAMPLE_TEXT_SIZE = 256 };

// A sample is one lane of an element-wise builtin, or the whole vectors of a geometric one, laid end to end.
struct sample {
    uint64_t x[MAX_INPUTS];
};

struct outcome {
    uint64_t y[MAX_OUTPUTS];
};

// The letters of a sample's or an outcome's values: r, i or u for each.
struct layout {
    char inputs[MAX_INPUTS + 1];
    char outputs[MAX_OUTPUTS + 1];
};

struct layout layout_of(const struct form *form);

// Values as text, such as "0x1.8p+1 -3". Reading gives false unless the text has one value for each letter.
void write_values(char text[SAMPLE_TEXT_SIZE], enum type type, const char *letters, const uint64_t *values);
bool read_values(const char *text, enum type type, const char *letters, uint64_t *values);

// Arguments such as programs commonly pass: inside the domain, with results of moderate size.
struct sample ordinary_sample(const struct form *form, struct random *random);

// A kernel with its buffers.
struct launch {
    struct form form;
    cl_command_queue queue; // borrowed
    cl_kernel kernel;
    size_t items;
    size_t group_size;
    int argument_count;
    int buffer_count;
    cl_mem buffers[MAX_OPERANDS + MAX_RESULTS];
};

// Makes room for `samples` samples, in work-groups of at most `group_size`, a power of two.
void open_launch(struct launch *launch, const struct device *device, cl_command_queue queue, cl_program program,
                 const struct form *form, size_t samples, size_t group_size);
void close_launch(struct launch *launch);

// Fills the buffers, repeating the samples if there is room for more.
void put_samples(const struct launch *launch, const struct sample *samples, size_t count);
void get_outcomes(const struct launch *launch, struct outcome *outcomes, size_t count);

// Starts the kernel on every element, `repeats` times over.
void start_launch(const struct launch *launch, size_t repeats);

// All of these in turn. Every NaN comes back as the same one.
void run_samples(const struct device *device, cl_command_queue queue, cl_program program, const struct form *form,
                 const struct sample *samples, size_t count, struct outcome *outcomes);

// Waits for the queue and opens a whole buffer to the host: an argument's for writing, a result's for reading.
void *map_buffer(const struct launch *launch, int index);
void unmap_buffer(const struct launch *launch, int index, void *memory);

#endif

/* The factors of a product, in compressed sparse rows. No row holds a column twice. */
#ifndef CASESTUDY_MATRIX_CL
#define CASESTUDY_MATRIX_CL

#ifdef DOUBLE_PRECISION
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#else
typedef float real;
#endif

/* With this, and terms added in the order of A's columns, every device gives the same bits. */
#pragma OPENCL FP_CONTRACT OFF

#define NO_COLUMN UINT_MAX

typedef struct {
    __global const uint *offsets;
    __global const uint *columns;
    __global const real *values;
    uint width; /* in columns */
} matrix;

/* The entries of a row of the product, in no order. */
typedef struct {
    __global uint *columns;
    __global real *values;
} row_entries;

/* A matrix lies in one buffer: its offsets, its columns, and from an even word its values.
 * `size` holds its numbers of rows, columns and entries. */
static matrix matrix_in(__global const uint *words, uint4 size) {
    __global const uint *columns = words + size.x + 1;
    const size_t index_words = (size_t)size.x + 1 + size.z;
    const matrix found = {words, columns,
                          (__global const real *)(words + index_words + index_words % 2), size.y};
    return found;
}

static uint first_slot(uint column, uint slots) { return mul_hi(column * 0x9e3779b9U, slots); }

#endif

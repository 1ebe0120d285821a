// Memory: USM of each kind, buffers, and the host's own.
#ifndef SYCLIT_MEMORY_H
#define SYCLIT_MEMORY_H

#include <syclit/types.h>

T_BEGIN_C

// The contents of new memory are unspecified.
t_mem t_allocate(t_memory_request request);
t_mem t_alloc(t_memory_kind kind, size_t bytes);
// T_DEVICE where the device has USM, else T_BUFFER.
t_memory_kind t_device_kind(void);
#define t_array(kind, type, count) t_alloc(kind, sizeof(type) * (count))
#define t_device_array(type, count) t_array(t_device_kind(), type, count)
// Device memory that holds a copy of these bytes.
t_mem t_upload(const void *bytes, size_t size);
// Memory with T_GUARD_BYTES on each side, which must be untouched when the scope ends.
t_mem t_guarded(t_memory_kind kind, size_t bytes);
#define T_GUARD_BYTES ((size_t)512)

bool t_has_kind(t_memory_kind kind);
const char *t_kind_name(t_memory_kind kind);

// Views, which make no call to the subject.
t_mem t_plain(const void *pointer, size_t bytes);
t_mem t_slice(t_mem mem, size_t offset, size_t bytes);
#define t_elements(mem, type, first, count)                                                        \
  t_slice(mem, sizeof(type) * (first), sizeof(type) * (count))
// The address of anything but a buffer. The host may not touch T_DEVICE memory through it.
void *t_pointer(t_mem mem);
// What the subject says of an address in the current context. T_PLAIN means unknown to it.
t_memory_kind t_pointer_kind(const void *pointer);

// Blocking transfers, on a queue of their own: they wait for no other command. Memory that the host
// may touch is read and written in place.
void t_read(t_mem mem, void *to);
void t_write(t_mem mem, const void *from);
// Reads into t_scratch memory.
void *t_download(t_mem mem);
#define t_element(mem, type, index) (*(type *)t_download(t_elements(mem, type, index, 1)))

// Bytes in which a shift, a swap or another seed shows.
void t_pattern(void *to, size_t bytes, unsigned seed, size_t first);
void t_write_pattern(t_mem mem, unsigned seed);

T_END_C

#endif

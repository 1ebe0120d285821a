// What Linux tells of a process in /proc.
#ifndef SYCLIT_PROC_H
#define SYCLIT_PROC_H

#include <stdbool.h>
#include <sys/types.h>

// Gives the number of threads, and their ids in a list that the caller frees.
size_t proc_threads(pid_t process, pid_t **ids);
// Reads the start of one of a thread's files. The text is empty if there is none.
void proc_read(pid_t process, pid_t thread, const char *file, char *text, size_t size);
// Whether this signal, if it were delivered now, would end the process.
bool proc_dies_of(pid_t process, int signal_number);

#endif

// Where the notes of <syclit/notes.h> go.
#ifndef SYCLIT_CORE_NOTES_H
#define SYCLIT_CORE_NOTES_H

// Call it before there are threads. Until then, notes are dropped.
void notes_listen(void (*emulated)(const char *what), void (*reference)(void));

#endif

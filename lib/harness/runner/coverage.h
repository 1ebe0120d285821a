// A library built with --coverage writes its data as the process exits. A worker that is stopped or
// crashes never gets there, and would lose the data of the cases that it had passed.
#ifndef SYCLIT_COVERAGE_H
#define SYCLIT_COVERAGE_H

// Finds such libraries among those loaded, once. A crash writes their data from then on.
void coverage_watch(void);
// Writes it now, and runs nothing else of the libraries. It is safe in any state of the process.
void coverage_write(void);

#endif

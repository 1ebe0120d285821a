// Keeps the running case's notes.
#ifndef SYCLIT_RUNNER_NOTES_H
#define SYCLIT_RUNNER_NOTES_H

// From now on, notes go to the shared verdict.
void notes_keep(void);

#endif

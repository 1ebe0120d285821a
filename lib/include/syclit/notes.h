// What our own code did in place of the subject. The running case's result repeats these notes.
// Any thread may make one, as often as it likes; outside a test program they do nothing.
#ifndef SYCLIT_NOTES_H
#define SYCLIT_NOTES_H

#ifdef __cplusplus
extern "C" {
#endif

// We emulated or worked around something. `what` is a short phrase, the same in every run.
void t_note_emulated(const char *what);
// What the case judges was supplied by our code, so the verdict is not about the driver.
// Inside a sweep it holds for one row, and for the case only if it does for all that decide it.
void t_note_reference(void);

#ifdef __cplusplus
}
#endif

#endif

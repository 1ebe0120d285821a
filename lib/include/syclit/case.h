// Cases, and what ends or labels one.
#ifndef SYCLIT_CASE_H
#define SYCLIT_CASE_H

#include <syclit/common.h>
#include <syclit/needs.h>
#include <syclit/row.h>

T_BEGIN_C

typedef struct t_case {
  const char *name, *rule, *sentence, *file;
  int line;
  void (*body)(void);
  const char *needs; // The names in its NEEDS, or NULL.
} t_case;

void t_case_register(const t_case *definition);

// CASE(name, RULE(rule), "What a user may rely on") { ... }
// The rule is an entry in rules/. A case must be able to run twice: the leak audit may repeat it.
// A fourth argument lists what it needs: NEEDS(T_SYCL, T_USM_SHARED). See <syclit/needs.h>.
#define RULE(name) #name
#define T_CASE_BODY(body) body
#define T_CASE_SENTENCE(sentence, ...) sentence
#define T_CASE_NEEDS(sentence, needs, ...) needs
#ifdef SYCLIT_LIST_CASES // The preprocessor's output is all that `syclit list` reads.
#define CASE(name, rule, ...)                                                                      \
  syclit_case_begins(#name, rule, T_CASE_SENTENCE(__VA_ARGS__, ""), __LINE__,                      \
                     T_CASE_NEEDS(__VA_ARGS__, "", "")) syclit_case_ends
#else
#define CASE(name, rule, ...)                                                                      \
  static void case_##name(void);                                                                   \
  __attribute__((constructor)) static void register_##name(void) {                                 \
    static const t_case definition = {#name,                                                       \
                                      rule,                                                        \
                                      T_CASE_SENTENCE(__VA_ARGS__, ""),                            \
                                      __FILE__,                                                    \
                                      __LINE__,                                                    \
                                      T_CASE_BODY(case_##name),                                    \
                                      T_CASE_NEEDS(__VA_ARGS__, "", "")};                          \
    t_case_register(&definition);                                                                  \
  }                                                                                                \
  static void case_##name(void)
#endif

// Ends the case as a skip, unless it has already failed. Inside a ROW, it ends that row only.
T_NORETURN void t_skip(const char *format, ...) T_PRINTF(1);
// The same for a case that is for another path or API, where NEEDS cannot say which.
T_NORETURN void t_inapplicable(const char *format, ...) T_PRINTF(1);
// Ends the case as an error: the test or the machine is at fault, and not the subject.
T_NORETURN void t_cannot_test(const char *format, ...) T_PRINTF(1);

// True in a case's plain form under `syclit run --thorough`: take the longer table, or more seeds.
bool t_thorough(void);

// Gives the case this many seconds from now, in place of the default deadline. A SYCLIT_TIMEOUT
// above the default is never shortened.
void t_deadline(double seconds);

// Says that the case leaves the subject in no state to go on, as after a failed command. The case
// gets no cleanup and no leak audit, and the rest of the file runs in a new process.
void t_retire_process(void);

// The harness owns everything a case makes. A case's end, or a scope's, opens gates, joins threads,
// waits for queues, checks guard bytes, and releases what was made since, newest first.
// Scopes belong to the case's main thread, and end while no other makes calls.
typedef uint64_t t_scope;
t_scope t_scope_begin(void);
void t_scope_end(t_scope scope);
void t_defer(void (*cleanup)(void *data), void *data);
// Zeroed host memory that lasts until the scope has ended. Give commands this, not the stack.
void *t_scratch(size_t bytes);
#define T_SCRATCH(type, count) ((type *)t_scratch(sizeof(type) * (count)))

// Releases a context, queue, event or t_mem now, with no wait.
void t_release_object(struct t_object *object);
struct t_object *t_object_of_mem(t_mem mem);
struct t_object *t_object_of_handle(void *handle);
#define t_release(thing)                                                                           \
  t_release_object(_Generic((thing), t_mem : t_object_of_mem, default : t_object_of_handle)(thing))

// Threads may make any call and any check.
typedef struct t_thread_object *t_thread;
t_thread t_thread_start(void (*body)(void *data), void *data);
void t_thread_join(t_thread thread);
// Runs `body` on `count` threads that start together, and joins them.
void t_parallel(size_t count, void (*body)(size_t index, void *data), void *data);

// The host's monotonic clock, and a sleep: for measuring, never for ordering.
uint64_t t_now_ns(void);
void t_sleep_ms(unsigned milliseconds);

T_END_C

#endif

// What the hooks of every API share.
#ifndef SYCLIT_HOOKS_CORE_H
#define SYCLIT_HOOKS_CORE_H

#include <syclit/hooks.h>

#define HOOKS_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

// The two stages of loading: tables register their rows, and then the environment is acted on.
#define HOOKS_REGISTRATION __attribute__((constructor(200)))
#define HOOKS_START __attribute__((constructor(300)))

// HOOKS_API(name) { ... } is what hooks_install runs, once, to get in front of one API.
typedef struct hooks_api {
  void (*install)(void);
  struct hooks_api *next;
} hooks_api;
void hooks_api_register(hooks_api *api);
#define HOOKS_API(name)                                                                            \
  static void install_##name(void);                                                                \
  HOOKS_REGISTRATION static void register_##name(void) {                                           \
    static hooks_api api = {install_##name, NULL};                                                 \
    hooks_api_register(&api);                                                                      \
  }                                                                                                \
  static void install_##name(void)

// Appends a line to a file in one write. Does nothing if `path` is NULL.
void hooks_log(const char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));
// The file that SYCLIT_LEDGER names, for `syclit trace`; else NULL.
const char *hooks_ledger_path(void);

// A call's details are a string in this much room: empty, or " key=value key=value". Leave
// addresses out, so that a trace is the same in every run. Add to them only if hooks_watched().
enum { HOOKS_DETAILS_SIZE = 300 };
bool hooks_watched(void);
void hooks_detail(char *details, const char *format, ...) __attribute__((format(printf, 2, 3)));
// In base 10 or 16. printf here would be most of what the hooks cost a call.
void hooks_detail_digits(char *details, const char *before, uint64_t value, unsigned base);
// Adds the first line of `text`, unless it is NULL or empty.
void hooks_detail_text(char *details, const char *key, const char *text);
void hooks_detail_words(char *details, const char *words);

// Details may end in an aside, which is shown after the result: "(queue 2, after event 5)".
enum { HOOKS_ASIDE = '\x1f' };
#define HOOKS_NOUNS(X)                                                                             \
  X(HOOKS_CONTEXT, "context")                                                                      \
  X(HOOKS_QUEUE, "queue")                                                                          \
  X(HOOKS_EVENT, "event")                                                                          \
  X(HOOKS_MEMORY, "memory")                                                                        \
  X(HOOKS_PROGRAM, "program")
#define HOOKS_NOUN(enumerator, word) enumerator,
typedef enum hooks_noun { HOOKS_NOUNS(HOOKS_NOUN) HOOKS_NOUN_COUNT } hooks_noun;
void hooks_aside(char *details, const char *before, const char *text);
// A null handle adds nothing. One that `is_new` gets the next number, whatever had its address.
void hooks_aside_object(char *details, const char *before, hooks_noun noun, const void *handle,
                        bool is_new);

// Each driver call goes between hooks_enter and hooks_leave, which feed the history and the trace.
// Its details must last until the second, and their aside may grow meanwhile.
typedef struct hooks_call {
  const char *name, *details;
  uint64_t ticket;
} hooks_call;
hooks_call hooks_enter(const char *name, const char *details);
void hooks_leave(hooks_call call, const char *result);

void hooks_count_launch(void);
// The call in flight on this thread is a wait, until hooks_leave ends it.
void hooks_count_wait(void);
void hooks_end_wait(void);
void hooks_count_build(void);

// Ask before each allocation. If true, report that memory has run out and do not call the driver.
bool hooks_allocation_fails(void);

// The ledger of live allocations, by address or handle. `call` is a string literal.
typedef struct hooks_block {
  uintptr_t key;
  size_t bytes;
  const char *call;
} hooks_block;
void hooks_allocated(uintptr_t key, size_t bytes, const char *call);
// Another thread may be given an address the moment it is free. So take the block out before the
// driver's free, and settle it afterwards. An unknown key gives NULL, which may be settled too.
hooks_block *hooks_take(uintptr_t key);
void hooks_settle(hooks_block *block, bool freed);
// `visit` may not call the ledger.
void hooks_each_live_block(void (*visit)(const hooks_block *block));

// True while hooks_present_item_sizes is in force; then it fills `sizes`.
bool hooks_presented_item_sizes(size_t sizes[3]);

#endif

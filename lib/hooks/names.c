// Names for the driver's handles in the trace, such as "queue 2": the second queue that was made.
#include "core.h"

#include <stdatomic.h>
#include <string.h>

// It takes no lock, and so hides no race. A handle that has been evicted gets a new number.
enum { SLOTS = 8191, NEARBY = 8 };
static struct named {
  _Atomic uintptr_t handle;
  _Atomic unsigned number;
} table[HOOKS_NOUN_COUNT][SLOTS];
static _Atomic unsigned last_numbers[HOOKS_NOUN_COUNT];

static unsigned number_of(hooks_noun noun, uintptr_t handle, bool is_new) {
  struct named *slot = NULL;
  for (size_t step = 0; step < NEARBY; step++) {
    struct named *each = &table[noun][(handle / sizeof(void *) + step) % SLOTS];
    if (each->handle == handle && !is_new)
      return each->number;
    if (each->handle == handle || !each->handle) {
      slot = each;
      break;
    }
    slot = slot && slot->number < each->number ? slot : each;
  }
  unsigned number = ++last_numbers[noun];
  slot->number = number;
  slot->handle = handle;
  return number;
}

void hooks_aside(char *details, const char *before, const char *text) {
  hooks_detail_words(details, strchr(details, HOOKS_ASIDE) ? ", " : (char[]){HOOKS_ASIDE, '\0'});
  hooks_detail_words(details, before);
  hooks_detail_words(details, text);
}

void hooks_aside_object(char *details, const char *before, hooks_noun noun, const void *handle,
                        bool is_new) {
#define WORD(enumerator, word) word,
  static const char *const words[] = {HOOKS_NOUNS(WORD)};
  if (!handle)
    return;
  hooks_aside(details, before, words[noun]);
  hooks_detail_digits(details, " ", number_of(noun, (uintptr_t)handle, is_new), 10);
}

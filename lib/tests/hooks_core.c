// The ledger, allocation failures and the history, with no driver.
#include "hooks/core.h"
#include "require.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static uint64_t live_bytes(void) {
  hooks_counts counts = hooks_read();
  return counts.bytes - counts.freed_bytes;
}

static void ledger_counts_only_real_frees(void) {
  hooks_allocated(1, 100, "allocate");
  hooks_settle(hooks_take(2), true);
  hooks_settle(hooks_take(1), false);
  REQUIRE(live_bytes() == 100);

  // The address is handed out again while its free is still returning.
  hooks_block *going = hooks_take(1);
  hooks_allocated(1, 7, "allocate");
  hooks_settle(going, true);
  REQUIRE(live_bytes() == 7);

  hooks_allocated(1, 9, "allocate");
  REQUIRE(live_bytes() == 9);
  hooks_settle(hooks_take(1), true);
  REQUIRE(live_bytes() == 0 && hooks_read().frees == 3);
}

static void allocations_fail_when_asked(void) {
  for (int lasting = 0; lasting < 2; lasting++) {
    hooks_fail_allocations(3, lasting);
    for (int nth = 1; nth <= 5; nth++) {
      bool failed = hooks_allocation_fails();
      REQUIRE(failed == (lasting ? nth >= 3 : nth == 3));
    }
    uint64_t refused = hooks_fail_allocations(0, false);
    bool failed = hooks_allocation_fails();
    REQUIRE(refused == (lasting ? 3 : 1) && !failed);
  }
}

static void history_outlives_a_child(void) {
  hooks_history_share();
  if (fork() == 0) {
    hooks_enter("hangs", " size=1");
    for (int i = 0; i < 1000; i++)
      hooks_leave(hooks_enter("polls", ""), "OK");
    char endless[1000] = "";
    memset(endless, 'x', sizeof endless - 1);
    hooks_leave(hooks_enter("last", endless), "ERROR");
    _exit(0);
  }
  wait(NULL);

  char text[2000];
  hooks_history_describe(text, sizeof text);
  REQUIRE(strstr(text, "hangs size=1 -> in flight\npolls -> OK\n") == text);
  REQUIRE(strstr(text, "xx... -> ERROR\n"));
  hooks_history_describe(text, 6);
  REQUIRE(strcmp(text, "hangs") == 0);
  hooks_history_clear();
  hooks_history_describe(text, sizeof text);
  REQUIRE(!*text);
}

static void our_layer_goes_last(void) {
  char listed[5000] = "first.so:";
  strncat(listed, hooks_library_path(), 4096);
  strncat(listed, "::second.so", 20);
  setenv("OPENCL_LAYERS", listed, 1);
  hooks_install();
  const char *layers = getenv("OPENCL_LAYERS");
  const char *theirs = "first.so:second.so:";
  REQUIRE(layers && strncmp(layers, theirs, strlen(theirs)) == 0);
  REQUIRE(strcmp(layers + strlen(theirs), hooks_library_path()) == 0);
}

int main(void) {
  ledger_counts_only_real_frees();
  allocations_fail_when_asked();
  history_outlives_a_child();
  our_layer_goes_last();
  return 0;
}

#include "harness/runner/process.h"

#include "harness/api/context.h"
#include "harness/check/check.h"
#include "harness/modes/modes.h"
#include "harness/runner/sharing.h"
#include "harness/runner/verdict.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/process.h>
#include <sys/wait.h>

static struct request {
  atomic_bool wanted, returned, ended_well;
  sem_t answered;
  t_process process;
  place from;
  rows_position rows;
  char environment[64 << 10]; // Each setting and a NUL, and then another NUL.
  _Alignas(64) char data[4 << 20];
} * request;

static bool is_inside;

void process_prepare(void) {
  if (!request)
    request = verdict_shared_memory(sizeof *request);
  request->wanted = false;
  sem_init(&request->answered, 1, 0);
}

bool process_is_wanted(void) { return request->wanted; }

static void pack_environment(const char *const *settings) {
  char *to = request->environment;
  for (; settings && *settings; ++settings) {
    size_t room = (size_t)(request->environment + sizeof request->environment - to);
    if (strcspn(*settings, "=") == 0)
      t_cannot_test("'%s' names no variable of the environment", *settings);
    if (strlen(*settings) + 2 > room)
      t_cannot_test("a process's settings may take %zu bytes", sizeof request->environment);
    to = stpcpy(to, *settings) + 1;
  }
  *to = '\0';
}

static void require_possible(const t_process *process) {
  if (options.in_process)
    t_skip("a new process needs the supervisor, and --in-process runs without one");
  if (sharing_is_on()) // The file is then run again, by itself.
    t_cannot_test("a shared worker starts no process");
  if (is_inside)
    t_cannot_test("a process that a case started may not start another");
  if (shared->closed_gates > 0)
    t_cannot_test("a case may not start a process while a gate is closed");
  if (!process->body)
    t_cannot_test("the process has no body");
  if (process->bytes > sizeof request->data)
    t_cannot_test("a process's data may take %zu bytes", sizeof request->data);
}

static void pass_on_skip(void) {
  char reason[sizeof shared->skip_reason];
  memcpy(reason, shared->skip_reason, sizeof reason);
  if (reason[0])
    (shared->inapplicable ? t_inapplicable : t_skip)("%s", reason);
}

bool t_process_run(t_process process) {
  static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
  require_possible(&process);
  pthread_mutex_lock(&one_at_a_time);
  place from = verdict_swap_place(NULL);
  pack_environment(process.environment);
  if (process.bytes)
    memcpy(request->data, process.data, process.bytes);
  request->process = process;
  request->from = from;
  request->rows = rows_position_now();
  request->returned = false;
  shared->unaudited = "part of the case ran in other processes";
  shared->threaded = true;
  fflush(stdout);
  request->wanted = true;
  while (sem_wait(&request->answered) != 0)
    continue;
  if (process.bytes)
    memcpy(process.data, request->data, process.bytes);
  bool ended_well = request->ended_well;
  rows_go_on_from(request->rows);
  pthread_mutex_unlock(&one_at_a_time);
  t_row("%s", from.row); // The body may have set labels of its own.
  pass_on_skip();
  return ended_well && CHECK_HOLDS();
}

void t_process_open_device(void) {
  if (subject.device)
    return;
  succeeded("opening the device", subject_open(options.device));
  if (!modes_enter())
    t_stop();
}

static void note_out_of_memory(void) { shared->out_of_memory = true; }

void process_main(void) {
  is_inside = true;
  hooks_on_out_of_memory(note_out_of_memory);
  hooks_fault_case(verdict_case()->name);
  verdict_swap_place(&request->from);
  rows_go_on_from(request->rows);
  for (char *at = request->environment; *at; at += strlen(at) + 1)
    if ((strchr(at, '=') ? putenv(strdup(at)) : unsetenv(at)) != 0)
      hooks_out_of_memory();
  if (!request->process.bare)
    t_process_open_device();
  request->process.body(request->process.bytes ? request->data : NULL);
  t_at(request->from.file, request->from.line);
  t_scope_end(0);
  context_release_shared();
  request->returned = true;
  exit(0);
}

bool process_ended_well(int status) {
  const t_process *process = &request->process;
  if (process->signal)
    return WIFSIGNALED(status) && WTERMSIG(status) == process->signal;
  return WIFEXITED(status) && WEXITSTATUS(status) == 0 && (request->returned || process->exits);
}

void process_answer(bool ended_well) {
  request->ended_well = ended_well;
  request->wanted = false;
  sem_post(&request->answered);
}

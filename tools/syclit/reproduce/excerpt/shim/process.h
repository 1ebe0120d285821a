// New processes for a reproducer. Valid as C and as C++.
static struct launch_request {
  t_process process;
  char changes[32][1024];
  char data[4 << 20];
} * launch_request;
static int launcher[2];

// Each comes from a launcher that is forked before any runtime has started.
__attribute__((constructor)) static void start_launcher(void) {
  struct launch_request *it = launch_request = (struct launch_request *)mmap(
      NULL, sizeof *it, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  socketpair(AF_UNIX, SOCK_STREAM, 0, launcher);
  if (fork() != 0)
    return;
  close(launcher[0]);
  for (int status; read(launcher[1], &status, 1) > 0; write(launcher[1], &status, sizeof status)) {
    if (fork() == 0)
      return;
    wait(&status);
  }
  _Exit(0);
}

// The first thing in main.
static void run_if_launched(void) {
  t_process wanted = ((void)start_launcher, launch_request->process);
  for (char(*change)[1024] = launch_request->changes; wanted.body && **change; ++change)
    strchr(*change, '=') ? putenv(*change) : unsetenv(*change);
  if (wanted.body)
    alarm(SHIM_ALARM), wanted.body(wanted.data ? launch_request->data : NULL), t_scope_end(0),
        exit(0);
}

static bool t_process_run(t_process process) {
  int status = 0;
  memset(launch_request->changes, 0, sizeof launch_request->changes);
  for (int i = 0; process.environment && process.environment[i]; ++i)
    strncpy(launch_request->changes[i], process.environment[i], 1023);
  launch_request->process = process, memcpy(launch_request->data, process.data, process.bytes);
  write(launcher[0], "", 1), read(launcher[0], &status, sizeof status);
  memcpy(process.data, launch_request->data, process.bytes), launch_request->process.body = NULL;
  if (WIFEXITED(status) && WEXITSTATUS(status))
    exit(WEXITSTATUS(status));
  if (WIFSIGNALED(status) && WTERMSIG(status) != process.signal)
    signal(WTERMSIG(status), SIG_DFL), raise(WTERMSIG(status));
  return t_check(WIFSIGNALED(status) == !!process.signal, "the process must die of a signal");
}

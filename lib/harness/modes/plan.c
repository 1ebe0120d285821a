#include "harness/modes/plan.h"

#include "harness/modes/disk_cache.h"
#include "harness/modes/forms.h"
#include "harness/runner/verdict.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/mode_backend.h>

// What a case's plain form has shown, in shared memory.
typedef struct lesson {
  atomic_uint uses; // The modes that would change something.
  bool failed;
} lesson;

// One case in one form.
typedef struct job {
  const t_case *definition;
  unsigned modes;
  lesson *plain;
  bool optional; // Nobody asked for it by name, and its plain form runs first.
  bool sampled;
  char suffix[256];
} job;

static job *jobs, *batch;
static size_t job_count;

void plan_select(void) {
  size_t count = options.case_count;
  options.case_count = 0;
  for (size_t i = 0; i < count; ++i)
    if (forms_may_be_wanted(options.cases[i]))
      options.cases[options.case_count++] = options.cases[i];
}

static void write_suffix(job *to) {
  form_name variant = form_name_of(options.variant, to->modes);
  snprintf(to->suffix, sizeof to->suffix, variant.text[0] ? "[%s]" : "%s", variant.text);
}

void plan_make(void) {
  static lesson *lessons;
  size_t count = options.case_count;
  if (!lessons)
    lessons = verdict_shared_memory((count + PLAN_SHARED_CASES) * sizeof *lessons);
  memset(lessons, 0, count * sizeof *lessons);
  free(jobs);
  batch = NULL;
  job_count = 0;
  jobs = t_backend_calloc(count * form_count + 1, sizeof *jobs);
  for (const struct form *form = forms; form < forms + form_count; ++form)
    for (size_t i = 0; i < count; ++i) {
      const t_case *definition = options.cases[i];
      form_wish wanted = form_wish_for(definition, form);
      if (wanted == FORM_UNWANTED)
        continue;
      bool optional = wanted == FORM_USUAL && form_wish_for(definition, &forms[0]) != FORM_UNWANTED;
      jobs[job_count] = (job){
          definition, form->modes, &lessons[i], optional, form_is_sampled(definition, form), ""};
      write_suffix(&jobs[job_count++]);
    }
  if (count && !job_count) // Another RUN line may have the variant, so this is no error.
    fprintf(stderr, "syclit: no variant here matches %s; the modes are:%s\n",
            getenv("SYCLIT_CASES"), forms_listed());
  free(options.cases);
  options.cases = t_backend_calloc(job_count + 1, sizeof(t_case *));
  options.case_count = 0;
}

bool plan_uses_disk_cache(void) {
  return job_count && (jobs[job_count - 1].modes & T_MODE_DISK_CACHE);
}

static void pass_over_unused(void) {
  for (; shared->next_case < options.case_count; ++shared->next_case) {
    const job *next = &batch[shared->next_case];
    if (!next->optional || (next->plain->uses & next->modes) == next->modes)
      return;
  }
}

// A runtime reads the settings of its disk cache once, so that mode needs a process of its own.
bool plan_next_batch(void) {
  do {
    batch = batch ? batch + options.case_count : jobs;
    if (batch == jobs + job_count)
      return false;
    unsigned cached = batch->modes & T_MODE_DISK_CACHE;
    options.case_count = 0;
    for (const job *next = batch;
         next < jobs + job_count && (next->modes & T_MODE_DISK_CACHE) == cached; ++next)
      options.cases[options.case_count++] = next->definition;
    shared->next_case = 0;
    pass_over_unused();
  } while (shared->next_case == options.case_count);
  if (batch->modes & T_MODE_DISK_CACHE)
    disk_cache_open();
  return true;
}

void plan_advance(void) {
  ++shared->next_case;
  pass_over_unused();
}

// Null while no case runs.
static const job *running(void) {
  return batch && shared->next_case < options.case_count ? &batch[shared->next_case] : NULL;
}

unsigned plan_modes(void) { return running() ? running()->modes : 0; }

bool t_thorough(void) { return forms_are_thorough() && plan_modes() == 0; }

const char *plan_suffix(void) {
  static job outside;
  if (running())
    return running()->suffix;
  write_suffix(&outside);
  return outside.suffix;
}

void plan_note_use(unsigned modes) {
  const job *current = running();
  if (current && current->modes == 0 && (current->plain->uses & modes) != modes)
    current->plain->uses |= modes;
}

void plan_note_failure(void) {
  if (running() && running()->modes == 0)
    running()->plain->failed = true;
}

bool plan_would_repeat_failure(void) {
  const job *current = running();
  return current->optional && !current->sampled && current->plain->failed;
}

#include "harness/modes/plan.h"

#include "harness/api/subject.h"
#include "harness/modes/disk_cache.h"
#include "harness/runner/verdict.h"

#include <fnmatch.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/mode_backend.h>

// In the order in which they run, so that forms in one context share its built kernels. `share` is
// how many cases in a thousand take the form in a default run.
static const struct form {
  unsigned modes, share;
} forms[] = {
    {0, 1000},
    {T_MODE_SHORTCUTS, 0},
    {T_MODE_FREE_FUNCTIONS, 0},
    {T_MODE_KHR_FUNCTIONS, 0},
    {T_MODE_TYPED_ACCESSORS, 0},
    {T_MODE_PROFILED, 0},
    {T_MODE_PROFILED | T_MODE_TYPED_ACCESSORS, 0},
    {T_MODE_GRAPH, 0},
    {T_MODE_GRAPH | T_MODE_FREE_FUNCTIONS, 0},
    {T_MODE_DEFAULT_CONTEXT, 0},
    {T_MODE_DEFAULT_CONTEXT | T_MODE_SHORTCUTS, 0},
    {T_MODE_SUB_DEVICE, 0},
    {T_MODE_DISK_CACHE, 0},
};

// One case in one form.
typedef struct job {
  const t_case *definition;
  unsigned modes;
  atomic_uint *uses; // Its case's, in shared memory.
  bool optional;     // Nobody asked for it by name, and its plain form will show if it has a use.
  char suffix[256];
} job;

static job *jobs, *batch;
static size_t job_count;

typedef struct name {
  char text[250];
} name;

static void extend(name *whole, const char *part) {
  size_t length = strlen(whole->text);
  snprintf(whole->text + length, sizeof whole->text - length, "%s%s", length ? "+" : "", part);
}

// Empty for the plain form with no variant.
static name name_of(const char *variant, unsigned modes) {
  name whole = {""};
  if (variant)
    extend(&whole, variant);
#define EXTEND(enumerator, bit, text)                                                              \
  if (modes & (enumerator))                                                                        \
    extend(&whole, text);
  T_MODES(EXTEND)
#undef EXTEND
  return whole;
}

static bool is_named(const char *glob, name candidate) {
  return fnmatch(glob, candidate.text[0] ? candidate.text : "plain", 0) == 0;
}

// Each call takes an item from a comma-separated list. False at its end.
static bool take(const char **list, name *item) {
  if (!*list || !**list)
    return false;
  size_t length = strcspn(*list, ",");
  snprintf(item->text, sizeof item->text, "%.*s", (int)length, *list);
  *list += length + ((*list)[length] == ',');
  return true;
}

static const char *case_globs(void) {
  const char *globs = getenv("SYCLIT_CASES");
  return globs && globs[0] ? globs : "*";
}

// Cuts `name[variant]` in two, and gives the variant or null.
static const char *cut_variant(name *glob) {
  char *open = strchr(glob->text, '['), *close = strrchr(glob->text, ']');
  if (!open || !close || close[1])
    return NULL;
  *open = *close = '\0';
  return open + 1;
}

static bool is_thorough(void) {
  const char *thorough = getenv("SYCLIT_THOROUGH");
  return thorough && strcmp(thorough, "1") == 0;
}

bool t_thorough(void) { return is_thorough() && plan_modes() == 0; }

// FNV-1a, so that the sample is the same on every machine and whatever other cases there are.
static bool is_sampled(const t_case *definition, const struct form *form) {
  if (definition->file[0] == '/') // Not one of the suite's own.
    return false;
  name modes = name_of(NULL, form->modes);
  const char *const parts[] = {modes.text, definition->file, definition->name};
  uint64_t hash = 14695981039346656037ULL;
  for (size_t i = 0; i < T_COUNT(parts); ++i)
    for (const char *at = parts[i]; *at; ++at)
      hash = (hash ^ (unsigned char)*at) * 1099511628211ULL;
  return hash % 1000 < form->share;
}

// Whether a case that is chosen with no variant takes this form.
static bool is_usual(const t_case *definition, const struct form *form) {
  const char *globs = getenv("SYCLIT_MODES");
  if (globs && globs[0]) {
    for (name glob; take(&globs, &glob);)
      if (is_named(glob.text, name_of(NULL, form->modes)))
        return true;
    return false;
  }
  return form->modes == 0 ||
         (subject_is_sycl(options.device) && (is_thorough() || is_sampled(definition, form)));
}

typedef enum wish { UNWANTED, USUAL, NAMED } wish;

static wish wish_for(const t_case *definition, const struct form *form) {
  wish found = UNWANTED;
  const char *globs = case_globs();
  for (name glob; take(&globs, &glob);) {
    const char *variant = cut_variant(&glob);
    if (fnmatch(glob.text, definition->name, 0) != 0)
      continue;
    if (variant && is_named(variant, name_of(options.variant, form->modes)))
      return NAMED;
    if (!variant && is_usual(definition, form))
      found = USUAL;
  }
  return found;
}

void plan_select(void) {
  size_t count = options.case_count;
  options.case_count = 0;
  for (size_t i = 0; i < count; ++i) {
    bool wanted = false;
    const char *globs = case_globs();
    for (name glob; !wanted && take(&globs, &glob);) {
      cut_variant(&glob);
      wanted = fnmatch(glob.text, options.cases[i]->name, 0) == 0;
    }
    if (wanted)
      options.cases[options.case_count++] = options.cases[i];
  }
}

static const char *unknown_mode(void) {
  static char message[1024];
  const char *globs = getenv("SYCLIT_MODES");
  for (name glob; take(&globs, &glob);) {
    bool known = false;
    int length = snprintf(message, sizeof message, "no mode matches '%s'; there are:", glob.text);
    for (size_t i = 0; i < T_COUNT(forms); ++i) {
      name modes = name_of(NULL, forms[i].modes);
      known |= is_named(glob.text, modes);
      length += snprintf(message + length, sizeof message - (size_t)length, " %s",
                         forms[i].modes ? modes.text : "plain");
    }
    if (!known)
      return message;
  }
  return NULL;
}

static void write_suffix(job *to) {
  name variant = name_of(options.variant, to->modes);
  snprintf(to->suffix, sizeof to->suffix, variant.text[0] ? "[%s]" : "%s", variant.text);
}

const char *plan_make(void) {
  size_t count = options.case_count;
  atomic_uint *uses = verdict_shared_memory((count + 1) * sizeof *uses);
  jobs = t_backend_calloc(count * T_COUNT(forms) + 1, sizeof *jobs);
  for (const struct form *form = forms; form < forms + T_COUNT(forms); ++form)
    for (size_t i = 0; i < count; ++i) {
      const t_case *definition = options.cases[i];
      wish wanted = wish_for(definition, form);
      if (wanted == UNWANTED)
        continue;
      bool optional = wanted == USUAL && wish_for(definition, &forms[0]) != UNWANTED;
      jobs[job_count] = (job){definition, form->modes, &uses[i], optional, ""};
      write_suffix(&jobs[job_count++]);
    }
  free(options.cases);
  options.cases = t_backend_calloc(job_count + 1, sizeof(t_case *));
  options.case_count = 0;
  return unknown_mode();
}

static void pass_over_unused(void) {
  for (; shared->next_case < options.case_count; ++shared->next_case) {
    const job *next = &batch[shared->next_case];
    if (!next->optional || (*next->uses & next->modes) == next->modes)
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

const char *plan_suffix(void) {
  static job outside;
  if (running())
    return running()->suffix;
  write_suffix(&outside);
  return outside.suffix;
}

void plan_note_use(unsigned modes) {
  const job *current = running();
  if (current && current->modes == 0 && (*current->uses & modes) != modes)
    *current->uses |= modes;
}

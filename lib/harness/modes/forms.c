#include "harness/modes/forms.h"

#include "harness/api/subject.h"
#include "harness/runner/verdict.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syclit/mode_backend.h>

// In the order in which they run, so that forms in one context share its built kernels.
const struct form forms[] = {
    {0, 1000},
    {T_MODE_SHORTCUTS, 50},
    {T_MODE_FREE_FUNCTIONS, 40},
    {T_MODE_KHR_FUNCTIONS, 20},
    {T_MODE_TYPED_ACCESSORS, 150},
    {T_MODE_PROFILED, 30},
    {T_MODE_PROFILED | T_MODE_TYPED_ACCESSORS, 40},
    {T_MODE_GRAPH, 40},
    {T_MODE_GRAPH | T_MODE_FREE_FUNCTIONS, 10},
    {T_MODE_DEFAULT_CONTEXT, 20},
    {T_MODE_DEFAULT_CONTEXT | T_MODE_SHORTCUTS, 20},
    {T_MODE_SUB_DEVICE, 10},
    {T_MODE_DISK_CACHE, 10},
};
const size_t form_count = T_COUNT(forms);

typedef form_name name;

static void extend(name *whole, const char *part) {
  size_t length = strlen(whole->text);
  snprintf(whole->text + length, sizeof whole->text - length, "%s%s", length ? "+" : "", part);
}

name form_name_of(const char *variant, unsigned modes) {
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

bool forms_are_thorough(void) {
  const char *thorough = getenv("SYCLIT_THOROUGH");
  return thorough && strcmp(thorough, "1") == 0;
}

// FNV-1a, so that the sample is the same on every machine and whatever other cases there are.
bool form_is_sampled(const t_case *definition, const struct form *form) {
  if (definition->file[0] == '/') // Not one of the suite's own.
    return false;
  name modes = form_name_of(NULL, form->modes);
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
      if (is_named(glob.text, form_name_of(NULL, form->modes)))
        return true;
    return false;
  }
  return form->modes == 0 || (subject_is_sycl(options.device) &&
                              (forms_are_thorough() || form_is_sampled(definition, form)));
}

form_wish form_wish_for(const t_case *definition, const struct form *form) {
  form_wish found = FORM_UNWANTED;
  const char *globs = case_globs();
  for (name glob; take(&globs, &glob);) {
    const char *variant = cut_variant(&glob);
    if (fnmatch(glob.text, definition->name, 0) != 0)
      continue;
    if (variant && is_named(variant, form_name_of(options.variant, form->modes)))
      return FORM_NAMED;
    if (!variant && is_usual(definition, form))
      found = FORM_USUAL;
  }
  return found;
}

bool forms_may_be_wanted(const t_case *definition) {
  const char *globs = case_globs();
  for (name glob; take(&globs, &glob);) {
    cut_variant(&glob);
    if (fnmatch(glob.text, definition->name, 0) == 0)
      return true;
  }
  return false;
}

const char *forms_listed(void) {
  static char list[1024];
  size_t length = 0;
  for (size_t i = 0; i < form_count; ++i)
    length += (size_t)snprintf(list + length, sizeof list - length, " %s",
                               forms[i].modes ? form_name_of(NULL, forms[i].modes).text : "plain");
  return list;
}

const char *forms_unknown_glob(void) {
  static name glob;
  for (const char *globs = getenv("SYCLIT_MODES"); take(&globs, &glob);) {
    bool known = false;
    for (size_t i = 0; i < form_count; ++i)
      known |= is_named(glob.text, form_name_of(NULL, forms[i].modes));
    if (!known)
      return glob.text;
  }
  return NULL;
}

// Tells a test's slip with a kernel from a fault of the subject.
#include "signature.h"

#include "harness/api/subject.h"
#include "harness/check/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { INTEGER, FLOATING, OTHER_VALUE, MEMORY, LOCAL_MEMORY, REDUCTION, KINDS } kind;
static const struct {
  const char *word, *phrase;
} kinds[KINDS] = {
    [INTEGER] = {"integer", "an integer"},     [FLOATING] = {"floating", "a floating-point number"},
    [OTHER_VALUE] = {"value", "a value"},      [MEMORY] = {"memory", "memory"},
    [LOCAL_MEMORY] = {"local", "LOCAL_BYTES"}, [REDUCTION] = {"reduction", "INTO a variable"},
};

typedef struct parameter {
  kind kind;
  size_t size;
  const char *text;
} parameter;

struct signature {
  const char *name;
  bool grouped, single;
  int dims;
  const char *lacking; // A feature that it needs and the device lacks.
  size_t count;
  const parameter *parameters;
};

struct signatures {
  char *file; // Every string here points into it. NULL if there is none.
  const char *complaint;
  size_t count;
  signature *kernels;
  parameter *parameters;
};

static _Thread_local char misfit[512];

static bool device_has(const char *name) {
  for (t_feature feature = 0; feature < T_FEATURE_COUNT; ++feature)
    if (strcmp(feature_name(feature), name) == 0)
      return subject.info.features[feature];
  return false;
}

static const char *next_word(char **line) { return *line ? strsep(line, " ") : ""; }

static signature parse_kernel(char *line, const parameter *parameters) {
  const char *name = next_word(&line), *form = next_word(&line);
  return (signature){name, strcmp(form, "nd_range") == 0, strcmp(form, "single_task") == 0,
                     (int)strtol(next_word(&line), NULL, 10), .parameters = parameters};
}

static parameter parse_parameter(char *line) {
  parameter parsed = {.kind = OTHER_VALUE};
  const char *word = next_word(&line);
  for (kind each = 0; each < KINDS; ++each)
    if (strcmp(word, kinds[each].word) == 0)
      parsed.kind = each;
  parsed.size = strtoul(next_word(&line), NULL, 10);
  parsed.text = line ? line : "";
  return parsed;
}

signatures *signatures_read(const char *stem) {
  signatures *module = t_backend_calloc(1, sizeof *module);
  char *file = NULL;
  size_t size = 0, lines = 1;
  module->complaint = "";
  if (t_backend_read(stem, ".kernels", &file, &size) != T_OK)
    return module;
  module->file = file;
  if (strlen(file) < size)
    module->complaint = file + strlen(file) + 1;
  for (const char *at = file; *at; ++at)
    lines += *at == '\n';
  module->kernels = t_backend_calloc(lines, sizeof(signature));
  parameter *next = module->parameters = t_backend_calloc(lines, sizeof(parameter));
  signature *kernel = NULL;
  while (file) {
    char *line = strsep(&file, "\n");
    const char *word = next_word(&line);
    if (strcmp(word, "kernel") == 0) {
      kernel = &module->kernels[module->count++];
      *kernel = parse_kernel(line, next);
    } else if (kernel && strcmp(word, "parameter") == 0) {
      *next++ = parse_parameter(line);
      ++kernel->count;
    } else if (kernel && line && strcmp(word, "needs") == 0 && !device_has(line)) {
      kernel->lacking = line;
    }
  }
  return module;
}

void signatures_free(signatures *module) {
  free(module->file);
  free(module->kernels);
  free(module->parameters);
  free(module);
}

static const signature *listed(const signatures *module, const char *name) {
  for (size_t i = 0; i < module->count; ++i)
    if (strcmp(module->kernels[i].name, name) == 0)
      return &module->kernels[i];
  return NULL;
}

const signature *signatures_find(const signatures *module, const char *kernel) {
  const signature *found = listed(module, kernel);
  return found && !found->lacking ? found : NULL;
}

void signatures_blame_text(const signatures *module) {
  if (module->complaint[0])
    t_cannot_test("the test's kernels do not compile, for the subject or for another compiler:\n%s",
                  module->complaint);
}

void signatures_blame_name(const signatures *module, const char *kernel) {
  const signature *found = listed(module, kernel);
  if (found && found->lacking)
    t_cannot_test("the kernel %s exists only on a device with %s; t_require that first", kernel,
                  found->lacking);
  if (found || !module->file || (module->count == 0 && module->complaint[0]))
    return;
  char names[512] = "";
  for (size_t i = 0, used = 0; i < module->count && used < sizeof names; ++i)
    used += (size_t)snprintf(names + used, sizeof names - used, "%s%s",
                             i ? ", " : "; its file has ", module->kernels[i].name);
  t_cannot_test("there is no kernel named '%s'%s", kernel, names);
}

T_PRINTF(1) static bool wrong(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(misfit, sizeof misfit, format, arguments);
  va_end(arguments);
  return false;
}

static bool shape_fits(const signature *kernel, const t_shape *shape) {
  const char *name = kernel->name;
  if (kernel->single &&
      (shape->dims != 1 || shape->grouped || shape->global[0] != 1 || shape->offset[0] != 0))
    return wrong("%s is a single task, and takes RANGE(1)", name);
  if (shape->grouped != kernel->grouped)
    return wrong("%s takes %s", name,
                 kernel->grouped ? "an ND_RANGE, not a RANGE" : "a RANGE, not an ND_RANGE");
  return shape->dims == kernel->dims ||
         wrong("%s takes a range of %d dimension%s, not %d", name, kernel->dims,
               kernel->dims == 1 ? "" : "s", shape->dims);
}

static parameter given_as(const t_arg *arg) {
  switch (arg->kind) {
  case T_ARG_MEMORY:
    return (parameter){.kind = MEMORY};
  case T_ARG_LOCAL:
    return (parameter){.kind = LOCAL_MEMORY};
  case T_ARG_REDUCTION:
    return (parameter){.kind = REDUCTION, .size = arg->mem.size};
  default:
    return (parameter){.kind = arg->options & ARG_IS_INTEGER    ? INTEGER
                               : arg->options & ARG_IS_FLOATING ? FLOATING
                                                                : OTHER_VALUE,
                       .size = arg->size};
  }
}

static bool has_size(kind of) { return of != MEMORY && of != LOCAL_MEMORY; }

static bool argument_fits(const parameter *wanted, const t_arg *arg) {
  parameter given = given_as(arg);
  if (!has_size(given.kind)) // A typedef hides a pointer among the other values.
    return given.kind == wanted->kind ||
           (wanted->kind == OTHER_VALUE && wanted->size == sizeof(void *));
  if (given.size != wanted->size || !has_size(wanted->kind))
    return false;
  if (given.kind == REDUCTION || wanted->kind == REDUCTION)
    return given.kind == wanted->kind;
  // Zero has the same bytes in each type.
  return given.kind == wanted->kind || given.kind == OTHER_VALUE || wanted->kind == OTHER_VALUE ||
         arg->small == 0;
}

typedef struct phrase {
  char text[80];
} phrase;

static phrase describe(parameter what) {
  phrase out;
  snprintf(out.text, sizeof out.text, has_size(what.kind) ? "%s of %zu byte%s" : "%s",
           kinds[what.kind].phrase, what.size, what.size == 1 ? "" : "s");
  return out;
}

static bool arguments_fit(const signature *kernel, t_args args) {
  if (args.count != kernel->count)
    return wrong("%s takes %zu argument%s, not %zu", kernel->name, kernel->count,
                 kernel->count == 1 ? "" : "s", args.count);
  for (size_t i = 0; i < args.count; ++i) {
    const parameter *wanted = &kernel->parameters[i];
    if (!argument_fits(wanted, &args.items[i]))
      return wrong("argument %zu of %s, `%s`, takes %s, not %s", i + 1, kernel->name, wanted->text,
                   describe(*wanted).text, describe(given_as(&args.items[i])).text);
  }
  return true;
}

void signature_forget_misfit(void) { misfit[0] = '\0'; }

void signature_raise_misfit(void) {
  if (misfit[0])
    t_cannot_test("the launch does not fit its kernel: %s", misfit);
}

void signature_check(const signature *kernel, const t_command *launch) {
  if (kernel && !(shape_fits(kernel, &launch->shape) && arguments_fit(kernel, launch->args)) &&
      !try_is_open())
    signature_raise_misfit();
}

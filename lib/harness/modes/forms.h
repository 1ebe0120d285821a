// The forms that a case can run in, their names, and which of them a run asks for.
#ifndef SYCLIT_HARNESS_MODES_FORMS_H
#define SYCLIT_HARNESS_MODES_FORMS_H

#include "harness/public.h"

// The plain form, which is the first, a mode, or a pair of modes.
extern const struct form {
  unsigned modes;
  unsigned share; // How many cases in a thousand take it in a default run.
} forms[];
extern const size_t form_count;

typedef struct form_name {
  char text[250];
} form_name;
// `variant` is the RUN line's, or null. The name is empty if there is neither that nor a mode.
form_name form_name_of(const char *variant, unsigned modes);
// Each form's name, after a space.
const char *forms_listed(void);

bool form_is_sampled(const t_case *definition, const struct form *form);

// These read SYCLIT_CASES, SYCLIT_MODES and SYCLIT_THOROUGH.
typedef enum form_wish { FORM_UNWANTED, FORM_USUAL, FORM_NAMED } form_wish;
form_wish form_wish_for(const t_case *definition, const struct form *form);
// Whether a glob of cases matches this one, whatever its variant.
bool forms_may_be_wanted(const t_case *definition);
bool forms_are_thorough(void);
// A glob of modes that matches none, or null.
const char *forms_unknown_glob(void);

#endif

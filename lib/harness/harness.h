// Every part of the harness. Declarations belong in the header of their part.
#ifndef SYCLIT_HARNESS_H
#define SYCLIT_HARNESS_H

#include "harness/api/clock.h"
#include "harness/api/context.h"
#include "harness/api/gate.h"
#include "harness/api/kernel.h"
#include "harness/api/objects.h"
#include "harness/api/queue.h"
#include "harness/api/subject.h"
#include "harness/check/check.h"
#include "harness/check/counts.h"
#include "harness/check/probe.h"
#include "harness/runner/verdict.h"

#endif

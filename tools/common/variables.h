// The environment variables through which `clcspv run` speaks to the layers. runtime/env/switches.h has the others.
#ifndef CLCSPV_VARIABLES_H
#define CLCSPV_VARIABLES_H

#define TARGET_VARIABLE "CLCSPV_TARGET"
#define ROAD_VARIABLE "CLCSPV_ROAD"
#define FALLBACK_VARIABLE "CLCSPV_FALLBACK"
#define VERBOSE_VARIABLE "CLCSPV_VERBOSE"
#define REQUIRE_VARIABLE "CLCSPV_REQUIRE"
#define TRACE_VARIABLE "CLCSPV_TRACE"
#define KEEP_VARIABLE "CLCSPV_KEEP_LAUNCH"
// Names a file that is dated 1970. A layer touches it when a loader starts that layer.
#define WITNESS_VARIABLE "CLCSPV_WITNESS"

#endif

// What the trace must know of events, so that it can wait for a launch without hanging the application.
#ifndef CLCSPV_TRACE_EVENTS_H
#define CLCSPV_TRACE_EVENTS_H

#include "layers/opencl/driver.h"

// Whether this thread may wait for the commands that are enqueued by now. It may not while a user event is open, which
// the thread itself may be about to set, nor inside an event's callback.
bool may_block(void);

// Makes `later` answer as `launch` does when it is asked for its command's type or times, so that the application can
// be given `later` in the place of `launch`. Takes over the caller's reference to `launch`.
void stand_in_for(cl_event later, cl_event launch);

#endif

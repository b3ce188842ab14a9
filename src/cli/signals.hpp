// Stopping a run in good order.
#pragma once

namespace undula {

/// From this call on, the signals by which people, terminals and batch systems end a program are
/// only noted. SIGINT, SIGQUIT or SIGTERM ends it at once if it is repeated a second or more later.
void catch_stop_signals();

/// Returns the signal that asked for a stop, or 0.
int stop_signal();

}  // namespace undula

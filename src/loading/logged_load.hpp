#pragma once

#include "cubist/loading/load_session.hpp"
#include "resource/read_log.hpp"

#include <memory>

namespace cubist {

/// A load with each file that it read or missed, by which a reload tells whether to run it again.
struct LoggedLoad : LoadOutcome {
    std::shared_ptr<const ReadLog> reads;

    [[nodiscard]] static LoggedLoad run(const LoadSession& session, const ModelRequest& request);
};

} // namespace cubist

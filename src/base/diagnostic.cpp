#include "cubist/base/diagnostic.hpp"

#include "base/text.hpp"

#include <ostream>

namespace cubist {

std::string Diagnostic::str() const {
    std::string where = file.str();
    const auto append = [&where](const std::string& part) {
        where += where.empty() ? part : " " + part;
    };
    if (!pack.empty()) {
        append("(pack \"" + pack + "\")");
    }
    if (!place.empty()) {
        append(place);
    }
    return printable(where.empty() ? message : where + ": " + message);
}

std::ostream& operator<<(std::ostream& stream, const Diagnostic& diagnostic) {
    return stream << diagnostic.str();
}

} // namespace cubist

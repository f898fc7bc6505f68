#include "fuzz/bundle.hpp"

#include "base/text.hpp"
#include "support/fixtures.hpp"

#include <algorithm>

namespace cubist::fuzz {
namespace {

constexpr std::string_view marker = "\n@@ ";

/// Removes and returns what precedes `separator`, which is removed too.
std::string_view take_until(std::string_view& text, std::string_view separator) {
    const std::string_view head = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), head.size() + separator.size()));
    return head;
}

} // namespace

Bundle unbundled(std::string_view input) {
    Bundle bundle;
    take_until(input, marker);
    while (!input.empty()) {
        std::string_view file = take_until(input, marker);
        const std::string_view path = take_until(file, "\n");
        bundle.push_back({std::string(path), Bytes(file)});
    }
    return bundle;
}

Bytes bundled(const Bundle& bundle) {
    Bytes input;
    for (const Entry& entry : bundle) {
        input.append(marker).append(entry.path).append("\n").append(entry.content);
    }
    return input;
}

FileMap files_of(const Bundle& bundle) {
    FileMap files;
    std::map<std::string, FileMap> archives;
    for (const Entry& entry : bundle) {
        const std::string path = normal_path(entry.path);
        std::string_view inner = path;
        const std::string_view outer = take_until(inner, ".zip/");
        if (inner.empty()) {
            files.emplace(path, entry.content);
        } else {
            archives[std::string(outer) + ".zip"].emplace(inner, entry.content);
        }
    }
    for (const auto& [path, entries] : archives) {
        files.emplace(path, test::zip(entries));
    }
    return files;
}

} // namespace cubist::fuzz

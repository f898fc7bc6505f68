#include "cubist/base/key.hpp"

#include "base/text.hpp"

#include <ostream>

namespace cubist {

Key::Key(std::string_view name_space, std::string_view path) {
    text_.reserve(name_space.size() + 1 + path.size());
    text_.append(name_space) += ':';
    append_normal_path(text_, path);
}

Key::Key(std::string_view text) {
    if (text.empty()) {
        return;
    }
    const std::size_t colon = text.find(':');
    const bool has_name_space = colon != std::string_view::npos && colon > 0;
    *this = Key(has_name_space ? text.substr(0, colon) : "minecraft", text.substr(colon + 1));
}

std::string_view Key::name_space() const {
    return std::string_view(text_).substr(0, text_.find(':'));
}

std::string_view Key::path() const { return std::string_view(text_).substr(text_.find(':') + 1); }

std::string_view Key::file_name() const { return path().substr(path().rfind('/') + 1); }

std::string_view Key::stem() const { return file_name().substr(0, file_name().find('.')); }

Key Key::sibling(std::string_view relative_path) const {
    const std::string_view folder = path().substr(0, path().rfind('/') + 1);
    return {name_space(), std::string(folder).append(relative_path)};
}

Key Key::located(std::string_view location, std::string_view folder, std::string_view suffix) {
    const Key bare(location);
    std::string path(bare.path().starts_with(folder) ? "" : folder);
    path += bare.path();
    if (!ends_with_ignoring_case(path, suffix)) {
        path += suffix;
    }
    return {bare.empty() ? "minecraft" : bare.name_space(), path};
}

std::ostream& operator<<(std::ostream& stream, const Key& key) {
    return stream << printable(key.str());
}

} // namespace cubist

#include "formats/pmx/reader.hpp"

#include "base/encoding.hpp"
#include "base/failure.hpp"

#include <fmt/core.h>

namespace cubist::pmx {

std::string ByteReader::place() const { return fmt::format("byte {}", last_ - bytes_.data()); }

void ByteReader::fail(std::string message) const { fail_at(place(), std::move(message)); }

void ByteReader::fail_at_end() {
    last_ = rest_.data();
    fail(fmt::format("the file ends inside its {}", section_));
}

void ByteReader::warn(std::string_view problem, std::string_view detail) {
    if (!problems_.contains(problem)) {
        problems_.emplace(problem);
        context_.warn(place(), fmt::format("{} ({}{}{})", problem, section_,
                                           detail.empty() ? "" : ": ", detail));
    }
}

std::size_t ByteReader::count(std::size_t entry_size) {
    const std::size_t entries = read<std::uint32_t>();
    if (entries > remaining() / entry_size) {
        fail(fmt::format("the file ends inside its {}: a count of {} needs more than the {} bytes "
                         "that are left",
                         section_, entries, remaining()));
    }
    return entries;
}

std::size_t ByteReader::limited_count(std::size_t entry_size) {
    const std::size_t entries = count(entry_size);
    check_limit(entries, context_.limits().list_entries, section_, "list_entries");
    return entries;
}

glm::quat ByteReader::quaternion() {
    const glm::dvec4 xyzw = numbers<4>();
    return glm::normalize(glm::dquat(xyzw.w, -xyzw.x, -xyzw.y, xyzw.z));
}

PmxReader::PmxReader(std::string_view bytes, LoadContext& context) : ByteReader(bytes, context) {
    if (bytes.starts_with("Pmd")) {
        fail("this is a PMD model: save it as PMX in PMX Editor");
    }
    if (!bytes.starts_with("PMX")) {
        fail("not a PMX model: it does not start with \"PMX\"");
    }
    take(4);
    const auto version = read<float>();
    is_version_2_1_ = version == 2.1F;
    if (version != 2.0F && !is_version_2_1_) {
        fail(fmt::format("PMX version {} is not supported, only 2.0 and 2.1", version));
    }
    const std::size_t settings = byte();
    if (settings < 8) {
        fail(fmt::format("expected 8 settings in the header, not {}", settings));
    }
    is_utf8_ = choice(1, "text encoding") == 1;
    extra_uvs_ = choice(4, "count of extra UVs");
    for (std::uint8_t& width : widths_) {
        width = byte();
        if (width != 1 && width != 2 && width != 4) {
            fail_unknown("index width", width);
        }
    }
    take(settings - 8);
    for (int names_and_comments = 0; names_and_comments < 4; ++names_and_comments) {
        skip_text();
    }
}

std::string PmxReader::text() {
    std::string text =
        valid_prefix_to_utf8(take(count(1)), is_utf8_ ? Encoding::utf8 : Encoding::utf16le);
    text.resize(std::min(text.size(), text.find('\0')));
    return text;
}

std::string PmxReader::name() {
    std::string local = text();
    skip_text();
    return local;
}

void PmxReader::warn_dangling(IndexKind kind, std::int32_t value) {
    constexpr std::array<std::string_view, 6> kinds{"vertex", "texture", "material",
                                                    "bone",   "morph",   "rigid body"};
    warn(fmt::format("a {} that does not exist is ignored", kinds[static_cast<std::size_t>(kind)]),
         fmt::format("number {}", value));
}

void PmxReader::fail_unknown(std::string_view what, int value) const {
    fail(fmt::format("{} is not a valid {}", value, what));
}

} // namespace cubist::pmx

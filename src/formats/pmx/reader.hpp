#pragma once

#include "cubist/loading/load_context.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <set>
#include <string>
#include <string_view>

namespace cubist::pmx {

static_assert(std::endian::native == std::endian::little);

/// Metres in one of MikuMikuDance's units.
inline constexpr float unit = 0.08F;

/// Reads a little-endian file from front to back. Geometry comes out in cubist's space.
class ByteReader {
public:
    ByteReader(std::string_view bytes, LoadContext& context)
        : bytes_(bytes), rest_(bytes), context_(context) {}

    [[nodiscard]] LoadContext& context() const { return context_; }
    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

    /// Names what is being read, for messages: `vertices`.
    void begin(std::string_view section) { section_ = section; }

    /// Both say where the last value was read. Only the first warning of a `problem` is given.
    [[noreturn]] void fail(std::string message) const;
    void warn(std::string_view problem, std::string_view detail = {});

    std::string_view take(std::size_t size) {
        if (size > rest_.size()) [[unlikely]] {
            fail_at_end();
        }
        last_ = rest_.data();
        rest_.remove_prefix(size);
        return {last_, size};
    }

    template <class T>
    T read() {
        T value;
        std::memcpy(&value, take(sizeof(T)).data(), sizeof(T));
        return value;
    }

    std::uint8_t byte() { return read<std::uint8_t>(); }

    /// The length of a list whose entries take at least `entry_size` bytes each.
    std::size_t count(std::size_t entry_size);

    /// The same, for a list that `Limits::list_entries` bounds.
    std::size_t limited_count(std::size_t entry_size);

    /// A number that is not finite is read as 0.
    template <glm::length_t Size>
    glm::vec<Size, float> numbers() {
        auto values = read<glm::vec<Size, float>>();
        for (glm::length_t i = 0; i < Size; ++i) {
            if (!std::isfinite(values[i])) [[unlikely]] {
                warn("a number is not finite, and is read as 0");
                values[i] = 0;
            }
        }
        return values;
    }

    float number() { return numbers<1>().x; }
    glm::vec3 direction() { return numbers<3>() * glm::vec3(1, 1, -1); }
    glm::vec3 position() { return direction() * unit; }
    glm::quat quaternion();

private:
    [[noreturn]] void fail_at_end();
    [[nodiscard]] std::string place() const;

    std::string_view bytes_;
    std::string_view rest_;
    const char* last_ = bytes_.data();
    std::string_view section_ = "header";
    LoadContext& context_;
    std::set<std::string, std::less<>> problems_;
};

/// In the order of the header.
enum class IndexKind : std::uint8_t { vertex, texture, material, bone, morph, body };

/// Adds what a PMX header settles: how text and indices are stored.
class PmxReader : public ByteReader {
public:
    /// Reads the header.
    PmxReader(std::string_view bytes, LoadContext& context);

    [[nodiscard]] bool is_version_2_1() const { return is_version_2_1_; }
    [[nodiscard]] std::size_t extra_uvs() const { return extra_uvs_; }
    [[nodiscard]] std::size_t width(IndexKind kind) const {
        return widths_[static_cast<std::size_t>(kind)];
    }

    std::string text();
    void skip_text() { take(count(1)); }

    /// The local name. The English one after it is skipped.
    std::string name();

    /// Negative for none. Only narrow vertex indices are unsigned.
    std::int32_t index(IndexKind kind) {
        const bool is_unsigned = kind == IndexKind::vertex;
        switch (width(kind)) {
        case 1:
            return is_unsigned ? read<std::uint8_t>() : read<std::int8_t>();
        case 2:
            return is_unsigned ? read<std::uint16_t>() : read<std::int16_t>();
        default:
            return read<std::int32_t>();
        }
    }

    /// An index into a list of `size` entries. One past its end counts as none, with a warning.
    std::optional<std::uint32_t> reference(IndexKind kind, std::size_t size) {
        const std::int32_t value = index(kind);
        if (static_cast<std::size_t>(value) < size) [[likely]] {
            return value;
        }
        if (value >= 0) {
            warn_dangling(kind, value);
        }
        return std::nullopt;
    }

    /// A byte that must be one of an enumeration's values, from 0 to `last`.
    template <class Enum>
    Enum choice(Enum last, std::string_view what) {
        const std::uint8_t value = byte();
        if (value > static_cast<std::uint8_t>(last)) [[unlikely]] {
            fail_unknown(what, value);
        }
        return static_cast<Enum>(value);
    }

private:
    void warn_dangling(IndexKind kind, std::int32_t value);
    [[noreturn]] void fail_unknown(std::string_view what, int value) const;

    bool is_version_2_1_ = false;
    bool is_utf8_ = false;
    std::size_t extra_uvs_ = 0;
    std::array<std::uint8_t, 6> widths_{};
};

} // namespace cubist::pmx

#include "base/encoding.hpp"
#include "base/failure.hpp"
#include "formats/pmx/loader.hpp"
#include "formats/pmx/reader.hpp"

#include <algorithm>
#include <map>

namespace cubist::pmx {
namespace {

constexpr float frames_per_second = 30;

struct MotionKey {
    std::uint32_t frame = 0;
    glm::vec4 value{0};
    /// The inner points (x1, y1, x2, y2) of each component's curve, on the way to this key.
    std::array<glm::u8vec4, 3> curves{};
};

/// A name as it is stored: Shift-JIS, up to a NUL or to the end of its field.
struct StoredName {
    std::string_view bytes;
    bool fills_field = false;

    /// Fields of one list are equally long, so the bytes decide.
    bool operator<(const StoredName& other) const { return bytes < other.bytes; }
};

using KeysByName = std::map<StoredName, std::vector<MotionKey>>;

StoredName read_stored_name(ByteReader& reader, std::size_t field_size) {
    const std::string_view field = reader.take(field_size);
    const std::string_view bytes = field.substr(0, field.find('\0'));
    return {bytes, bytes.size() == field_size};
}

/// A name that fills its field may have been cut inside its last character.
std::optional<std::string> decode_name(StoredName name) {
    auto text = to_utf8(name.bytes, Encoding::shift_jis);
    if (!text && name.fills_field) {
        return to_utf8(name.bytes.substr(0, name.bytes.size() - 1), Encoding::shift_jis);
    }
    return text;
}

/// Channels are X, Y, Z and rotation. Other copies of these bytes can hold a physics switch.
glm::u8vec4 curve_of(std::string_view curves, std::size_t channel) {
    const std::string_view row = curves.substr(16 * channel);
    return glm::min(glm::u8vec4(row[0], row[4], row[8], row[12]), glm::u8vec4(127));
}

/// Sorts the keys, lets the last of a frame win, and drops those inside a run of equal values.
void tidy_keys(std::vector<MotionKey>& keys) {
    std::ranges::stable_sort(keys, {}, &MotionKey::frame);
    const auto distinct = std::unique(keys.rbegin(), keys.rend(), [](auto& left, auto& right) {
        return left.frame == right.frame;
    });
    keys.erase(keys.begin(), distinct.base());

    std::size_t kept = 1;
    for (std::size_t i = 1; i < keys.size(); ++i) {
        const bool next_differs = i + 1 < keys.size() && keys[i + 1].value != keys[i].value;
        if (keys[i].value != keys[kept - 1].value || next_differs) {
            keys[kept++] = keys[i];
        }
    }
    keys.resize(kept);
}

void shape_span(Keyframe& start, const MotionKey& end) {
    const auto is_straight = [](glm::u8vec4 curve) {
        return curve.x == curve.y && curve.z == curve.w;
    };
    if (std::ranges::all_of(end.curves, is_straight) || start.value.constant == end.value) {
        return;
    }
    start.interpolation = Interpolation::timing_curve;
    for (int component = 0; component < 3; ++component) {
        const glm::vec4 points = glm::vec4(end.curves[component]) / 127.0F;
        start.start_handle.time[component] = points.x;
        start.start_handle.value[component] = points.y;
        start.end_handle.time[component] = points.z;
        start.end_handle.value[component] = points.w;
    }
}

class MotionParser {
public:
    MotionParser(std::string_view bytes, LoadContext& context) : reader_(bytes, context) {}

    Clip parse() && {
        read_header();
        read_bone_keys();
        read_morph_keys();
        // The lists after these two matter less, and some tools leave junk in their place.
        if (auto rest = guarded([this] { read_later_lists(); }); !rest) {
            reader_.context().warn(rest.error().place, rest.error().message);
        }
        return std::move(clip_);
    }

private:
    void read_header() {
        const std::string_view signature =
            reader_.take(std::min<std::size_t>(30, reader_.remaining()));
        if (signature.starts_with("Vocaloid Motion Data 0002")) {
            reader_.take(20);
        } else if (signature.starts_with("Vocaloid Motion Data file")) {
            reader_.take(10);
        } else {
            reader_.fail("not a VMD motion: it does not start with \"Vocaloid Motion Data\"");
        }
    }

    /// The file may end before any list.
    std::size_t begin_list(std::string_view section, std::size_t entry_size) {
        reader_.begin(section);
        return reader_.remaining() == 0 ? 0 : reader_.count(entry_size);
    }

    void will_add_keys(std::size_t count) {
        key_count_ += count;
        check_limit(key_count_, reader_.context().limits().keyframes, "keys", "keyframes");
    }

    std::uint32_t read_frame() {
        const auto frame = reader_.read<std::uint32_t>();
        clip_.length = std::max(clip_.length, static_cast<float>(frame) / frames_per_second);
        return frame;
    }

    void read_bone_keys() {
        KeysByName positions;
        KeysByName orientations;
        std::size_t count = begin_list("bone keys", 111);
        will_add_keys(count);
        for (; count > 0; --count) {
            const StoredName name = read_stored_name(reader_, 15);
            const std::uint32_t frame = read_frame();
            const glm::vec4 position(reader_.position(), 0);
            const glm::quat turn = reader_.quaternion();
            const std::string_view curves = reader_.take(64);
            positions[name].push_back(
                {frame, position, {curve_of(curves, 0), curve_of(curves, 1), curve_of(curves, 2)}});
            orientations[name].push_back(
                {frame, {turn.x, turn.y, turn.z, turn.w}, {curve_of(curves, 3)}});
        }
        add_tracks(positions, Channel::position, glm::vec4(0));
        add_tracks(orientations, Channel::orientation, {0, 0, 0, 1});
    }

    void read_morph_keys() {
        KeysByName weights;
        std::size_t count = begin_list("morph keys", 23);
        will_add_keys(count);
        for (; count > 0; --count) {
            const StoredName name = read_stored_name(reader_, 15);
            weights[name].push_back({read_frame(), {reader_.number(), 0, 0, 0}});
        }
        add_tracks(weights, Channel::morph, glm::vec4(0));
    }

    void read_later_lists() {
        const std::size_t cameras = begin_list("camera keys", 61);
        if (cameras > 0 && key_count_ == 0) {
            reader_.warn("this motion moves only a camera, and no model");
        }
        reader_.take(61 * cameras);
        reader_.take(28 * begin_list("light keys", 28));
        reader_.take(9 * begin_list("shadow keys", 9));

        KeysByName switches;
        for (std::size_t count = begin_list("switches", 9); count > 0; --count) {
            const std::uint32_t frame = read_frame();
            reader_.byte(); // Whether the model shows.
            std::size_t chains = reader_.count(21);
            will_add_keys(chains);
            for (; chains > 0; --chains) {
                const StoredName name = read_stored_name(reader_, 20);
                switches[name].push_back({frame, {reader_.byte() == 0 ? 0 : 1, 0, 0, 0}});
            }
        }
        add_tracks(switches, Channel::ik_switch, {1, 0, 0, 0});
    }

    /// A track that never leaves `neutral` is left out.
    void add_tracks(KeysByName& keys_by_name, Channel channel, glm::vec4 neutral) {
        check_limit(keys_by_name.size(), reader_.context().limits().list_entries, "names",
                    "list_entries");
        for (auto& [name, keys] : keys_by_name) {
            tidy_keys(keys);
            if (keys.size() == 1 && keys[0].value == neutral) {
                continue;
            }
            if (auto target = decode_name(name)) {
                add_track({std::move(*target), name.fills_field, channel}, keys);
            } else {
                reader_.warn("keys whose name is not Shift-JIS are left out");
            }
        }
    }

    void add_track(Track track, const std::vector<MotionKey>& keys) {
        const bool is_switch = track.channel == Channel::ik_switch;
        track.absolute = is_switch;
        track.keys.reserve(keys.size());
        for (const MotionKey& key : keys) {
            if (!track.keys.empty()) {
                shape_span(track.keys.back(), key);
            }
            track.keys.push_back(
                {.time = static_cast<float>(key.frame) / frames_per_second,
                 .value = {key.value},
                 .interpolation = is_switch ? Interpolation::step : Interpolation::linear});
        }
        clip_.tracks.push_back(std::move(track));
    }

    ByteReader reader_;
    Clip clip_{.loop = LoopMode::hold};
    std::size_t key_count_ = 0;
};

} // namespace

Animations load_motion(LoadContext& context) {
    const File file = or_throw(context.read());
    auto clip = std::make_shared<Clip>(MotionParser(file.bytes, context).parse());
    const std::string_view file_name = context.key().file_name();
    clip->name = file_name.substr(0, file_name.rfind('.'));
    return {.clips = {std::move(clip)}};
}

} // namespace cubist::pmx

#include "geyser/report_file.hpp"

#include "geyser/json_file.hpp"

namespace cubist::geyser {
namespace {

OutJson notes_json(const std::vector<Diagnostic>& notes) {
    OutJson list = OutJson::array();
    for (const Diagnostic& note : notes) {
        list.push_back(
            {{"file", note.file.str()}, {"place", note.place}, {"reason", note.message}});
    }
    return list;
}

} // namespace

std::string report_json(const Report& report) {
    OutJson file;
    OutJson& items = file["items"] = OutJson::object();
    for (const auto& [identifier, item] : report.items) {
        items[identifier] = {{"model", item.model ? OutJson(item.model->str()) : OutJson()},
                             {"item", item.item.str()},
                             {"item_model", item.item_model.str()},
                             {"attachable", item.has_attachable}};
    }
    OutJson& blocks = file["blocks"] = OutJson::object();
    for (const auto& [block, states] : report.blocks) {
        blocks[block.str()] = states;
    }
    OutJson& textures = file["textures"] = OutJson::array();
    for (const Report::TexturePlace& placement : report.textures) {
        textures.push_back({{"texture", placement.texture.str()},
                            {"atlas", placement.atlas},
                            {"x", placement.corner.x},
                            {"y", placement.corner.y},
                            {"width", placement.size.x},
                            {"height", placement.size.y}});
    }
    file["approximated"] = notes_json(report.approximated);
    file["left_out"] = notes_json(report.left_out);
    file["problems"] = notes_json(report.problems);
    return indented(file);
}

} // namespace cubist::geyser

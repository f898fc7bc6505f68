#include "cli/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

namespace cubist::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Command : public testing::Test {
protected:
    [[nodiscard]] Printed run(std::string_view arguments) const {
        return run_cubist(disk, arguments);
    }

    /// What a command that must end with status 1 and no output says.
    [[nodiscard]] std::string failure_of(std::string_view arguments) const {
        const Printed printed = run(arguments);
        EXPECT_EQ(printed.status, 1) << arguments;
        EXPECT_EQ(printed.out, "");
        return printed.err;
    }

    [[nodiscard]] std::set<std::string> files_in(std::string_view folder) const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(disk / folder)) {
            names.insert(entry.path().filename().string());
        }
        return names;
    }

    TempFolder disk{{
        {"base/assets/d/models/slab.json",
         R"({"textures": {"all": "d:stone"}, "elements": [{"from": [0, 0, 0], "to": [16, 8, 16],
             "faces": {"up": {"texture": "#all"}}}]})"},
        {"base/assets/d/textures/stone.png", png({4, 2}, red)},
        {"mod/assets/d/models/child.json", R"({"parent": "d:slab"})"},
        {"bad/assets/d/models/fan.json", R"({"elements": [{"from": [0, 0, 0], "to": [1, 1]}]})"},
        {"tri.obj", "mtllib paint.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1"},
        {"paint.mtl", "newmtl m\nmap_Kd skin.texture0.png"},
        {"skin.texture0.png", png({1, 1}, blue)},
    }};
};

TEST_F(Command, BadUsageEndsWithTwoAndHelpWithZero) {
    for (const char* arguments : {"", "frobnicate", "info", "info tri.obj --what", "export tri.obj",
                                  "export tri.obj -o a.fbx", "info tri.obj --time 1,5", "check"}) {
        const Printed printed = run(arguments);
        EXPECT_EQ(printed.status, 2) << arguments;
        EXPECT_THAT(printed.err, HasSubstr("--help"));
    }
    EXPECT_EQ(run("info --help").status, 0);
}

TEST_F(Command, InfoPrintsAModelByKeyOrByFile) {
    const Printed printed = run("info d:models/slab.json --pack base");
    EXPECT_EQ(printed.status, 0);
    EXPECT_EQ(printed.err, "");
    EXPECT_EQ(printed.out, R"(key        d:models/slab.json
format     java
vertices   4
triangles  2
bounds     min [0.0,0.5,0.0], max [1.0,0.5,1.0]
bodies     0

meshes (1)
  (unnamed)                triangles 2, pass opaque, texture d:textures/stone.png

textures (1)
  d:textures/stone.png     width 4, height 2, frames 1
)");
    EXPECT_EQ(run("info base/assets/d/models/slab.json").out, printed.out);
}

TEST_F(Command, InfoAsJsonHasThePoseAndTheDiagnostics) {
    const std::string robot =
        "info --json cubist:models/robot.bbmodel --pack '" CUBIST_SAMPLE_PACK "'";
    const auto rest = nlohmann::json::parse(run(robot).out);
    EXPECT_EQ(rest["format"], "bbmodel");
    EXPECT_EQ(rest["clips"][1]["name"], "walk");
    EXPECT_NE(nlohmann::json::parse(run(robot + " --animation walk --time 0.2").out)["bounds"],
              rest["bounds"]);

    std::filesystem::remove(disk / "base/assets/d/textures/stone.png");
    const Printed printed = run("info d:models/slab.json --pack base --json");
    const auto info = nlohmann::json::parse(printed.out);
    EXPECT_EQ(printed.status, 0);
    EXPECT_EQ(info["textures"][0]["missing"], true);
    EXPECT_EQ(info["diagnostics"], nlohmann::json::parse(R"([{"severity": "error",
        "file": "d:models/slab.json", "pack": "base", "place": "/textures/all",
        "message": "no pack has d:textures/stone.png"}])"));
    EXPECT_THAT(printed.err, StartsWith("warning: d:models/slab.json"));
}

TEST_F(Command, BadInputEndsWithOneAndTheCause) {
    EXPECT_EQ(failure_of("info bad/assets/d/models/fan.json"),
              "error: d:models/fan.json (pack \"bad\") /elements/0/to: expected 3 numbers\n");
    EXPECT_EQ(failure_of("info none.obj"), "error: none.obj: no such file\n");
    EXPECT_EQ(failure_of("info tri.obj --pack none"),
              "error: (pack \"none\"): no such folder or zip\n");
    EXPECT_EQ(failure_of("info tri.obj --animation walk"),
              "error: tri.obj has no clip \"walk\"; it has none\n");
    EXPECT_THAT(failure_of("info d:slab --pack base"),
                HasSubstr("did you mean d:models/slab.json?"));
    EXPECT_THAT(failure_of("info d:models/slab.json"), HasSubstr("--pack"));
    EXPECT_THAT(failure_of("info base"), HasSubstr("base is a folder"));
    EXPECT_THAT(failure_of("info paint.mtl"), HasSubstr("no route"));
    EXPECT_EQ(failure_of("info tri.obj >&-"), "error: cannot write to standard output\n");
}

TEST_F(Command, NamesStayTextInEveryOutput) {
    disk.write("odd/assets/d/models/\x1B[2J\xFF.json", "{");
    disk.write("odd.bbmodel", R"({"meta": {"format_version": "4.5"}, "elements": [],
                                  "outliner": [{"name": "a\u001b[2J\u009b\"", "children": []}]})");
    EXPECT_THAT(run("info odd.bbmodel").out, HasSubstr(R"(a\x1b[2J\xc2\x9b")"));
    EXPECT_THAT(run("info odd.bbmodel --json").out, HasSubstr(R"("a\u001b[2J\u009b\"")"));
    EXPECT_THAT(run("check odd").out, StartsWith(R"(error: d:models/\x1b[2J\xff.json)"));
    EXPECT_THAT(run("check odd --json").out, HasSubstr(R"("d:models/\u001b[2J\ufffd.json")"));
}

TEST_F(Command, ExportWritesAnObjWithItsFilesAndReplacesItsOwn) {
    for (int again = 0; again < 2; ++again) {
        EXPECT_EQ(run("export d:models/child.json --pack base --pack mod -o new/Slab.OBJ").status,
                  0);
    }
    EXPECT_THAT(files_in("new"), ElementsAre("Slab.OBJ", "Slab.mtl", "Slab.texture0.png"));
    EXPECT_THAT(run("info new/Slab.OBJ").out, HasSubstr("min [0.0,0.5,0.0], max [1.0,0.5,1.0]"));

    EXPECT_EQ(run("export tri.obj -o tri.glb").status, 0);
    EXPECT_THAT(disk.read("tri.glb"), StartsWith("glTF"));
}

TEST_F(Command, ExportWritesOverNoInputAndNoMaterialsOfTheUsers) {
    disk.write("mine.mtl", "newmtl precious");
    const std::set<std::string> before = files_in(".");
    const auto refusal = [](std::string_view file) {
        return StartsWith(fmt::format("error: will not write over {}, ", file));
    };
    EXPECT_THAT(failure_of("export tri.obj -o ./tri.obj"), refusal("./tri.obj"));
    EXPECT_THAT(failure_of("export tri.obj -o paint.obj"), refusal("paint.mtl"));
    EXPECT_THAT(failure_of("export tri.obj -o skin.obj"), refusal("skin.texture0.png"));
    EXPECT_THAT(failure_of("export tri.obj -o mine.obj"), refusal("mine.mtl"));
    EXPECT_EQ(files_in("."), before);

    const std::string in_pack = "base/assets/d/models/tri.obj";
    disk.write(in_pack, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    EXPECT_THAT(failure_of("export d:models/tri.obj --pack base -o " + in_pack), refusal(in_pack));
}

TEST_F(Command, ExportThatRunsOutOfRoomLeavesTheOldFileAndNoHalfOne) {
    disk.write("out/robot.glb", "old");
    const Printed printed = run_cubist(
        disk, "export '" CUBIST_SAMPLE_PACK "/assets/cubist/models/robot.bbmodel' -o out/robot.glb",
        "trap '' XFSZ; ulimit -f 2;");
    EXPECT_EQ(printed.status, 1);
    EXPECT_THAT(printed.err, StartsWith("error: cannot write out/robot.glb: "));
    EXPECT_THAT(files_in("out"), ElementsAre("robot.glb"));
    EXPECT_EQ(disk.read("out/robot.glb"), "old");
}

TEST_F(Command, CheckListsProblemsAndEndsWithOneForAnError) {
    const Printed printed = run("check base bad");
    EXPECT_EQ(printed.status, 1);
    EXPECT_EQ(printed.out,
              "error: d:models/fan.json (pack \"bad\") /elements/0/to: expected 3 numbers\n"
              "2 models, 1 error, 0 warnings\n");
    const auto report = nlohmann::json::parse(run("check bad --json").out);
    EXPECT_EQ(report["errors"], 1);
    EXPECT_EQ(report["diagnostics"][0]["place"], "/elements/0/to");
    EXPECT_EQ(run("check '" CUBIST_SAMPLE_PACK "'").status, 0);
}

TEST_F(Command, CheckUsesThePacksBeneathWithoutCheckingThem) {
    EXPECT_THAT(run("check mod").out, HasSubstr("/parent: no pack has d:models/slab.json"));
    const Printed printed = run("check mod --pack base --pack bad");
    EXPECT_EQ(printed.status, 0);
    EXPECT_EQ(printed.out, "1 model, 0 errors, 0 warnings\n");
}

TEST_F(Command, CheckReadsProxyAndMetadataFilesButLoadsEveryModel) {
    disk.write("base/assets/d/models/model_proxy.json", R"({"d": ["models/*.obj"]})");
    disk.write("base/pack.mcmeta", "{");
    const Printed printed = run("check base");
    EXPECT_EQ(printed.status, 0);
    EXPECT_THAT(printed.out, HasSubstr(R"(/d/0: "models/*.obj" matches no file in "d")"));
    EXPECT_THAT(printed.out, testing::EndsWith("1 model, 0 errors, 2 warnings\n"));
}

TEST_F(Command, CheckReadsAnimationFilesThatNoModelNames) {
    disk.write("base/assets/d/animations/lost.animation.json", "{");
    const Printed printed = run("check base");
    EXPECT_EQ(printed.status, 1);
    EXPECT_THAT(printed.out, StartsWith("error: d:animations/lost.animation.json"));
}

TEST_F(Command, CheckSeesTheOverlaysOfTheJarsFormat) {
    disk.write("jar/version.json", R"({"protocol_version": 772, "pack_version": 64})");
    disk.write("jar/assets/minecraft/lang/a.json", "{}");
    disk.write(
        "layered/pack.mcmeta",
        R"({"overlays": {"entries": [{"directory": "then", "formats": 64}, {"directory": "now", "formats": 79}]}})");
    disk.write("layered/then/assets/d/models/older.json", "{}");
    disk.write("layered/now/assets/d/models/newer.json", "{}");
    EXPECT_EQ(run("check layered --pack jar").out, "1 model, 0 errors, 0 warnings\n");
}

TEST_F(Command, CheckRefusesWhatIsNoPack) {
    EXPECT_THAT(failure_of("check ."), StartsWith("error: (pack \".\"): not a pack: "));
    EXPECT_THAT(failure_of("check tri.obj"), HasSubstr("a model, not a pack"));
    for (const char* arguments : {"check base/assets", "check base/assets/d/"}) {
        EXPECT_THAT(failure_of(arguments), HasSubstr("give the folder that holds `assets`"));
    }
}

} // namespace
} // namespace cubist::test

#include "cubist/molang/function.hpp"
#include "support/text.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>

namespace cubist::molang {
namespace {

using test::repeated;
using testing::HasSubstr;

/// One instance's names and values.
struct Machine {
    Symbols symbols;
    std::vector<float> slots = std::vector<float>(64, unset);
    Context context{.slots = slots};
    Definitions definitions;

    float& operator[](std::string_view name) { return slots.at(symbols.slot(name)); }

    float run(std::string_view source) {
        const auto program = Program::compile(source, {}, definitions);
        EXPECT_TRUE(program) << source << ": " << program.error().message;
        return Function(program.value_or(Program()), symbols)(context);
    }
};

float value_of(std::string_view source) { return Machine().run(source); }

std::string error_of(std::string_view source) {
    const auto program = Program::compile(source);
    return program ? "no error" : program.error().message;
}

void expect_values(std::initializer_list<std::pair<std::string_view, double>> cases) {
    for (const auto& [source, expected] : cases) {
        EXPECT_NEAR(value_of(source), expected, 1e-5) << source;
    }
}

TEST(Molang, ReadsNumbersInAnySpellingAndNamesInAnyCase) {
    expect_values({{"1.5f + .5 + 2. + 1e1 + 1F", 15},
                   {" \r\n", 0},
                   {"TRUE + false", 1},
                   {"V.Speed = 2; Return variable.SPEED * Math.Abs(-3);", 6},
                   {"T.a = 4; return temp.A;", 4},
                   {"v.place.x = 1; v.place.y = 2; return v.place.x + v.place.y;", 3}});
}

TEST(Molang, FollowsThePrecedenceOfTheGame) {
    expect_values({{"1 + 2 * 3", 7},
                   {"8 / 4 / 2", 1},
                   {"8 - 4 - 2", 2},
                   {"2 * -3 - -1", -5},
                   {"!0 * 5", 5},
                   {"1 < 2 == 1", 1},
                   {"2 == 1 < 2", 0},
                   {"1 || 0 && 0", 1},
                   {"3 && 4", 1},
                   {"1 ? 2 : 0 ? 3 : 4", 2},
                   {"1 ? 0 ? 2 : 3 : 4", 3},
                   {"v.a ? 5", 0},
                   {"(v.a <= 0) + 2 * (v.a <= -1) + 4 * (v.a != 1) + 8 * (v.a != 0)", 5},
                   {"v.a ?? 0 ? 1 : 2", 2}});
}

TEST(Molang, ErrorsAndUnknownNamesGiveZero) {
    expect_values({{"1 / 0 + 2", 2},
                   {"1 / v.zero + 2", 2},
                   {"math.sqrt(v.zero - 1) + 2", 2},
                   {"math.ln(0) + math.mod(1, 0) + math.acos(2)", 0},
                   {"(v.zero + 1e38) * 1e38", 0},
                   {"math.sin((v.zero + 1e38) * 1e38)", 0},
                   {"q.unknown(1, 2) + c.unknown + placeholder + array.unknown[3] + 1", 1}});
}

TEST(Molang, HasTheMathFunctions) {
    expect_values({{"math.pi", std::numbers::pi},
                   {"math.sin(30) + math.cos(-120)", 0},
                   {"math.asin(0.5) + math.acos(0.5) + math.atan(1)", 135},
                   {"math.atan2(1, -1)", 135},
                   {"math.ceil(1.2) * 10 + math.floor(-1.2)", 18},
                   {"1 + 2 * 3 ^ 2 % 5", 4},
                   {"math.to_deg(math.pi) + math.to_rad(180 / math.pi)", 181},
                   {"math.round(2.5) * 10 + math.trunc(-1.7)", 29},
                   {"math.clamp(5, 0, 2) + math.clamp(-5, -1, 2)", 1},
                   {"math.copy_sign(3, -1) * math.sign(-4)", 3},
                   {"math.ln(math.exp(2)) + math.pow(2, 3) + math.sqrt(9)", 13},
                   {"math.hermite_blend(0.25)", 0.15625},
                   {"math.lerp(2, 6, 1.5) + math.inverse_lerp(2, 6, 3)", 8.25},
                   {"math.lerprotate(350, 10, 0.25)", 355},
                   {"math.min(1, 2) * 10 + math.max(1, 2)", 12},
                   {"math.min_angle(270)", -90},
                   {"math.min_angle(180)", -180},
                   {"math.mod(-5, 3)", -2}});
}

TEST(Molang, HasPennersEasings) {
    expect_values({{"math.ease_in_quad(10, 20, 0.5)", 12.5},
                   {"math.ease_out_cubic(0, 1, 0.5)", 0.875},
                   {"math.ease_in_out_quart(0, 1, 0.75)", 0.96875},
                   {"math.ease_in_sine(0, 1, 0.5)", 0.292893},
                   {"math.ease_in_back(0, 1, 0.5)", -0.0876975},
                   {"math.ease_in_out_back(0, 1, 0.25)", -0.0996818},
                   {"math.ease_out_elastic(0, 1, 0.5)", 1.015625},
                   {"math.ease_in_out_elastic(0, 1, 0.25)", 0.0119694},
                   {"math.ease_out_bounce(0, 1, 0.5)", 0.765625}});
    for (const std::string ends : {"in_", "out_", "in_out_"}) {
        for (const char* shape : {"quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back",
                                  "elastic", "bounce"}) {
            const std::string call = std::string("math.ease_").append(ends).append(shape);
            EXPECT_NEAR(value_of(call + "(3, 7, 0)"), 3, 1e-5) << call;
            EXPECT_NEAR(value_of(call + "(3, 7, 1)"), 7, 1e-5) << call;
        }
    }
}

TEST(Molang, RightAnglesAreExact) {
    EXPECT_EQ(value_of("math.sin(3600180)"), 0);
    EXPECT_EQ(value_of("math.cos(270)"), 0);
    EXPECT_EQ(value_of("math.sin(-36000180)"), 0);
    EXPECT_EQ(value_of("math.sin(-450)"), -1);
}

TEST(Molang, LinesAndWavesGiveTheSameBitsAsAnyOtherProgram) {
    Machine machine;
    machine["v.other"] = 9;
    for (const std::string source :
         {"q.time", "math.cos(q.time * 38 + 180) * 80 * (v.other - 1) + 2",
          "math.sin(v.other) * q.time * 1e30", "1 + math.sin(q.time) * q.unset",
          "math.sin(q.time); v.other * v.other", "math.sin(0 ? v.other : q.time)",
          "(q.time - 0.2) * 1e37 + 1", "math.cos(q.time * 90) * 3 - 1",
          "5 - math.sin((q.time + 0.1) * 90 + 7) * 3",
          "-math.abs(math.sin(q.time * 270) * 2 + 0.5) * 1.5", "(math.cos(-q.time) + 1) * 7",
          "math.floor(math.sin(q.time) * 9)", "math.abs(math.sin(q.time) * 3e38 + 3e38) + 1"}) {
        for (const float time : {unset, 0.0F, -1.3F, 77.7F, 5e6F, 3e38F}) {
            machine["q.time"] = time;
            EXPECT_EQ(machine.run(source), machine.run("t.first = 1; " + source))
                << source << " at " << time;
        }
    }
}

TEST(Molang, RandomNumbersCoverTheirRangeAndFollowTheSeed) {
    Machine machine;
    std::set<float> dice;
    for (int turn = 0; turn < 200; ++turn) {
        dice.insert(machine.run("math.die_roll_integer(2, 1, 3)"));
        EXPECT_NEAR(machine.run("math.random(4, 6)"), 5, 1);
    }
    EXPECT_THAT(dice, testing::ElementsAre(2, 3, 4, 5, 6));
    EXPECT_EQ(value_of("math.random(0, 1)"), value_of("math.random(0, 1)"));
    EXPECT_NE(value_of("math.random(0, 1) - math.random(0, 1)"), 0);
}

TEST(Molang, RunsStatements) {
    expect_values({{"v.a = 1; v.a ? { return 2; }; return 3;", 2},
                   {"v.a ? { v.b = 1; } : { v.b = 2; }; return v.b;", 2},
                   {"v.a ? v.b = 1 : v.b = 2; v.b * 2", 4},
                   {"v.a = 3;", 0},
                   {"v.a = v.b = 3; v.a + v.b;", 6},
                   {"v.a && (v.b = 1); 1 || (v.b = 2); return v.b;", 0},
                   {"v.a = 0; return (v.a ?? 5) + (v.b ?? t.c ?? 7);", 7},
                   {"loop(4, { v.a = v.a + 2; }); return v.a;", 8},
                   {"loop(0, { v.a = 1; }); loop(-1, { v.a = 1; }); return v.a;", 0},
                   {"loop(9, { t.i = t.i + 1; t.i == 2 ? continue; t.i > 4 ? break;"
                    "  v.a = v.a + t.i; }); return v.a;",
                    8},
                   {"loop(3, { loop(5, { v.a = v.a + 1; break; }); }); return v.a;", 3},
                   {"loop(3, { 0 ? break; v.a = v.a + 1; }); return v.a;", 3},
                   {"for_each(t.i, 4, { v.a = v.a + t.i; }); return v.a;", 6}});
}

TEST(Molang, VariablesLastAndTempsDoNot) {
    Machine machine;
    machine.run("v.kept = 2; t.lost = 3;");
    EXPECT_EQ(machine["variable.kept"], 2);
    EXPECT_EQ(machine.symbols.find("V.Kept"), 0);
    EXPECT_EQ(machine.symbols.find("t.lost"), std::nullopt);
    EXPECT_EQ(machine.run("v.kept + (t.lost ?? 10)"), 12);
}

TEST(Molang, ReadsThis) {
    Machine machine;
    machine.context.self = 20;
    EXPECT_EQ(machine.run("90 - this"), 70);
}

TEST(Molang, StringsKeepTheirCase) {
    Machine machine;
    machine["q.name"] = string_value("Toast");
    EXPECT_EQ(machine.run("q.name == 'Toast'"), 1);
    EXPECT_EQ(machine.run("q.name == 'toast'"), 0);
    EXPECT_EQ(machine.run("q.other == ''"), 1);
    EXPECT_EQ(machine.run("q.name + 1"), 1);
}

TEST(Molang, AsksTheHostForQueriesThatAreUnsetOrHaveArguments) {
    struct Adder : Host {
        float query(Slot, std::span<const float> arguments) override {
            return arguments.size() > 2
                       ? unset
                       : std::accumulate(arguments.begin(), arguments.end(), 100.0F);
        }
    } host;
    Machine machine;
    machine.context.host = &host;
    machine["q.set"] = 5;
    machine["c.owner"] = 7;
    machine["c.owner->v.size"] = 3;
    EXPECT_EQ(machine.run("q.set + v.other"), 5);
    EXPECT_EQ(machine.run("q.other"), 100);
    EXPECT_EQ(machine.run("q.set(1, q.set * 2)"), 111);
    EXPECT_EQ(machine.run("q.set(1, 2, 3) + (q.other(1, 2, 3) ?? 20)"), 25);
    EXPECT_EQ(machine.run("context.owner -> q.health(1)"), 108);
    EXPECT_EQ(machine.run("context.owner->variable.size"), 3);
}

TEST(Molang, UsesDefinitions) {
    Machine machine;
    machine.definitions = {.constants = {{"texture.default", 4}},
                           .arrays = {{"array.skins", {5, 6, 7}}}};
    EXPECT_EQ(
        Program::compile("Texture.default + Array.skins[1]", {}, machine.definitions)->constant(),
        10);
    for (const auto& [index, skin] :
         std::map<float, float>{{-2, 5}, {1.9F, 6}, {5, 7}, {1e30F, 5}}) {
        machine["q.variant"] = index;
        EXPECT_EQ(machine.run("Array.skins[q.variant]"), skin);
    }
    EXPECT_EQ(machine.run("for_each(t.skin, array.skins, { t.sum = t.sum + t.skin; }); t.sum"), 18);
}

TEST(Molang, FoldsConstants) {
    EXPECT_EQ(Program::compile("math.cos(0) * 2 + (0 ? q.a : 3) + (0 && v.b)")->constant(), 5);
    EXPECT_EQ(Program::compile("math.random(0, 1)")->constant(), std::nullopt);
    EXPECT_EQ(Program::compile("v.a = 1; 2")->constant(), std::nullopt);
}

TEST(Molang, BoundsItsWork) {
    EXPECT_EQ(value_of("loop(5000, { v.a = v.a + 1; }); return v.a;"), 1024);
    EXPECT_EQ(value_of(repeated("loop(1024, ", 20) + "math.die_roll(1e9, 0, 1)" +
                       repeated(")", 20) + "; return 1;"),
              0);
    EXPECT_EQ(value_of("v.a = 1; v.a" + repeated(" + v.a", 9'999)), 10'000);
}

TEST(Molang, LoopsAndDiceShareTheContextsSteps) {
    const char* const count = "v.a = 0; loop(50, { v.a = v.a + 1; }); return v.a;";
    Machine machine;
    machine.context.steps_left = 300;
    EXPECT_EQ(machine.run(count), 50);
    EXPECT_EQ(machine.run(count), 0);
    EXPECT_EQ(machine.run("v.b = 2; return v.b * 3;"), 6);
    machine.context.steps_left = 7;
    EXPECT_EQ(machine.run("math.die_roll(100, 1, 1)"), 7);
}

TEST(Molang, BoundsItsNesting) {
    for (const char* opening : {"(", "{", "-", "!", "1 ? 1 : ", "v.a ?? ", "v.a = ", "math.abs("}) {
        EXPECT_THAT(error_of(repeated(opening, 10'000) + "1"), HasSubstr("Limits::nesting"))
            << opening;
    }
    EXPECT_THAT(error_of(repeated("v.a->", 10'000) + "v.b"), HasSubstr("more than 8 arrows"));
    EXPECT_THAT(error_of("q.a(" + repeated("1, ", 2'000) + "1)"), HasSubstr("more than 1024"));
}

TEST(Molang, SaysWhatIsWrongAndWhere) {
    EXPECT_EQ(error_of("1 + )"), "expected a value at column 5, not ')'");
    EXPECT_EQ(error_of("(1"), "expected ')' at column 3, not the end");
    EXPECT_EQ(error_of("2 × 3"), "expected an operator or ';' at column 3, not '×'");
    EXPECT_EQ(error_of("1 + math.sine(2)"), "unknown function math.sine at column 5");
    EXPECT_EQ(error_of("math.pow(2)"), "math.pow takes 2 arguments but has 1 at column 1");
    EXPECT_EQ(error_of("q.a == 'b"), "a string is not closed at column 8");
    EXPECT_EQ(error_of("1e99"), "a number is out of range at column 1");
    EXPECT_EQ(error_of("break;"), "break stands outside a loop at column 1");
    EXPECT_THAT(error_of("q.a = 1;"), HasSubstr("query.a is not a variable"));
}

RC_GTEST_PROP(Molang, SineAndCosineAreCloseAtAnySize, ()) {
    Machine machine;
    machine["v.a"] =
        static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-9'000'000, 9'000'000))) *
        *rc::gen::element(1e-4F, 0.0103F, 0.5F, 1e3F, 1e25F);
    const double radians = std::fmod(double{machine["v.a"]}, 360) * std::numbers::pi / 180;
    RC_ASSERT(std::abs(machine.run("math.sin(v.a)") - std::sin(radians)) < 2e-7);
    RC_ASSERT(std::abs(machine.run("math.cos(v.a)") - std::cos(radians)) < 2e-7);
}

/// The same expression twice: with numbers only, and with some of them read from variables.
std::array<std::string, 2> random_expression(int depth) {
    if (depth == 0) {
        const auto leaf = *rc::gen::elementOf(std::vector<std::array<std::string, 2>>{
            {"0", "v.zero"}, {"1", "v.one"}, {"0.3", "v.part"}, {"7", "v.seven"}});
        return {leaf[0], *rc::gen::elementOf(leaf)};
    }
    const std::string form = *rc::gen::element<std::string>(
        "(#+#)", "(#-#)", "(#*#)", "(#/#)", "(#/4)", "(-#)", "(!#)", "(#<#)", "(#>=#)", "(#==#)",
        "(#&&#)", "(#||#)", "(#?#:#)", "(#?#)", "(# ?? #)", "math.cos(#)", "math.lerp(#,#,#)",
        "{#;#}");
    std::array<std::string, 2> result;
    for (const char letter : form) {
        const std::string text(1, letter);
        const auto part = letter == '#'
                              ? random_expression(*rc::gen::resize(100, rc::gen::inRange(0, depth)))
                              : std::array{text, text};
        result[0] += part[0];
        result[1] += part[1];
    }
    return result;
}

RC_GTEST_PROP(Molang, RunningAgreesWithFolding, ()) {
    Machine machine;
    machine.run("v.zero = 0; v.one = 1; v.part = 0.3; v.seven = 7;");
    for (int turn = 0; turn < 10; ++turn) {
        const auto [numbers, mixed] = random_expression(6);
        RC_LOG() << mixed << '\n';
        RC_ASSERT(Program::compile(numbers)->constant().value() == machine.run(mixed));
    }
}

RC_GTEST_PROP(Molang, AnyTokensGiveAnErrorOrAFiniteNumber, ()) {
    const auto token = rc::gen::element<std::string>(
        "v.a", "t.b", "q.c", "1e38", "0", "*", "/", "-", "?", ":", "??", "=", ";", "(", ")", "{",
        "}", ",", "->", "loop(3,", "break", "return ", "math.exp(", "'s'", "[", "]");
    const auto tokens = *rc::gen::resize(8, rc::gen::container<std::vector<std::string>>(token));
    const std::string source = std::accumulate(tokens.begin(), tokens.end(), std::string());
    const auto program = Program::compile(source);
    const bool sound = program ? std::isfinite(value_of(source))
                               : program.error().message.find("column") != std::string::npos;
    RC_ASSERT(sound);
}

} // namespace
} // namespace cubist::molang

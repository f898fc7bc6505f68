#include "viewer/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <utility>

namespace cubist::test {

Process::Process(std::vector<std::string> command, const std::string& display,
                 const std::filesystem::path& folder) {
    command.insert(command.begin(), {"env", "--unset=WAYLAND_DISPLAY", "--chdir=" + folder.string(),
                                     display.empty() ? "--unset=DISPLAY" : "DISPLAY=" + display});
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t index = 0; index < command.size(); ++index) {
        arguments[index] = command[index].data();
    }

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    output_ = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const int failure = posix_spawnp(&id_, "env", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure != 0) {
        throw std::system_error(failure, std::generic_category());
    }
}

Process::~Process() {
    if (id_ != 0) {
        kill(id_, SIGTERM);
        wait();
    }
    close(output_);
}

std::string Process::read_line() const {
    std::string line;
    for (char next = 0; read(output_, &next, 1) == 1 && next != '\n';) {
        line += next;
    }
    return line;
}

int Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

} // namespace cubist::test

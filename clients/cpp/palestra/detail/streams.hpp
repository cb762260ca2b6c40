// The pipes to a referee: one that started us, or one that we start.
#pragma once

#include <fcntl.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#ifdef _WIN32
#include <io.h>
#include <process.h>

#include <cstdint>
#else
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
extern "C" char** environ;  // macOS does not declare it
#endif

namespace palestra::detail {

inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

#ifdef _WIN32
using ProcessId = std::intptr_t;
constexpr const char* null_device = "NUL";

inline bool make_pipe(std::array<int, 2>& ends) { return _pipe(ends.data(), 1 << 16, _O_BINARY | _O_NOINHERIT) == 0; }

inline ProcessId spawn(const std::vector<std::string>& command) {
  std::vector<std::string> quoted;  // Windows joins the arguments into one line
  for (const std::string& word : command)
    quoted.push_back('"' + word + (!word.empty() && word.back() == '\\' ? "\\\"" : "\""));
  std::vector<const char*> argv;
  for (const std::string& word : quoted) argv.push_back(word.c_str());
  argv.push_back(nullptr);
  return _spawnvp(_P_NOWAIT, command[0].c_str(), argv.data());
}

inline int wait_for(ProcessId id) {
  int status = 1;
  _cwait(&status, id, _WAIT_CHILD);
  return status;
}
#else
using ProcessId = pid_t;
constexpr const char* null_device = "/dev/null";

inline bool make_pipe(std::array<int, 2>& ends) {
  return pipe(ends.data()) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

inline ProcessId spawn(std::vector<std::string> command) {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);
  ProcessId id = -1;
  return posix_spawnp(&id, argv[0], nullptr, nullptr, argv.data(), environ) == 0 ? id : -1;
}

inline int wait_for(ProcessId id) {
  int status = 0;
  return waitpid(id, &status, 0) == id && WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
#endif

// Lines to and from a referee.
class Streams {
 public:
  Streams() = default;
  Streams(int incoming, int outgoing) : incoming_(fdopen(incoming, "r")), outgoing_(fdopen(outgoing, "w")) {
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN);  // a referee that has gone is an ending like any other
#endif
  }

  bool is_open() const { return incoming_ != nullptr && outgoing_ != nullptr; }

  bool receive(std::string& line) const {
    line.clear();
    for (std::array<char, 4096> part; std::fgets(part.data(), part.size(), incoming_) != nullptr;) {
      line += part.data();
      if (!line.empty() && line.back() == '\n') break;
    }
    return !line.empty();
  }

  bool send(const std::string& line) const {
    return std::fprintf(outgoing_, "%s\n", line.c_str()) >= 0 && std::fflush(outgoing_) == 0;
  }

  void close() const {
    std::fclose(outgoing_);
    std::fclose(incoming_);
  }

 private:
  std::FILE* incoming_ = nullptr;
  std::FILE* outgoing_ = nullptr;
};

// Keeps stdin and stdout for the protocol, and sends whatever is printed to stderr.
inline Streams take_streams() {
  const Streams streams(dup(0), dup(1));
  dup2(open(null_device, O_RDONLY), 0);
  dup2(2, 1);
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // so that a crash loses nothing
  return streams;
}

// Returns the streams of the referee that started this program. They are not open if a person did.
inline Streams referee_streams() { return environment("PALESTRA_STDIO") == "1" ? take_streams() : Streams{}; }

// A program whose stdin and stdout are our streams.
struct Child {
  ProcessId id;
  Streams streams;

  static std::optional<Child> start(const std::vector<std::string>& command) {
    std::array<int, 2> to_child{};
    std::array<int, 2> from_child{};
    if (!make_pipe(to_child) || !make_pipe(from_child)) return {};

    // A child inherits descriptors 0 and 1 on every system, so the pipes borrow them.
    std::fflush(stdout);
    const std::array<int, 2> own{dup(0), dup(1)};
    dup2(to_child[0], 0);
    dup2(from_child[1], 1);
    const ProcessId id = spawn(command);
    dup2(own[0], 0);
    dup2(own[1], 1);
    for (const int descriptor : {own[0], own[1], to_child[0], from_child[1]}) close(descriptor);

    if (id == -1) return {};
    return Child{id, {from_child[0], to_child[1]}};
  }

  // Closes the streams, and returns the exit status.
  int wait() const {
    streams.close();
    return wait_for(id);
  }
};

// Plays an untimed match under a referee that is our child, and returns the exit status for main.
// The arguments go to `palestra play`. converse(streams) answers the referee, and returns a status.
template <typename Converse>
int play_under_child(const std::string& game, const std::vector<std::string>& arguments, Converse converse) {
  const std::string program = environment("PALESTRA_BIN");
  std::vector<std::string> command{program.empty() ? "palestra" : program, "play", game, "stdio"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.emplace_back("--no-clock");

  const std::optional<Child> referee = Child::start(command);
  if (!referee) {
    std::fprintf(stderr, "cannot start %s: put palestra on the PATH, or its path in PALESTRA_BIN\n",
                 command[0].c_str());
    return 1;
  }
  const int own_status = converse(referee->streams);
  const int status = referee->wait();
  return own_status != 0 ? own_status : status;
}

}  // namespace palestra::detail

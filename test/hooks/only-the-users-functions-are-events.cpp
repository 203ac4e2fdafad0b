// Thunks, invokers, inherited constructors, variants, implicit members and
// initialisers are glue, at every level. An empty destructor is not.

// RUN: for level in -O0 -O2; do clang++ -std=c++20 %{hooks} %{arg}skip-system-headers $level %s -o %t && \
// RUN:   %{events} %t | FileCheck %s || exit 1; done
// RUN: clang++ -std=c++20 %{hooks} %s -o %t && %{events} %t > /dev/null

// CHECK: events: Handle::Handle main(Pipe::write Pipe::~Pipe(Writer::~Writer) main::$_0::operator Handle::Handle Leaf::~Leaf(Writer::~Writer) Twig::~Twig(Writer::~Writer) Shared::Shared Node::Node(Node::Node)){{$}}

#include "trace.h"
#include <string>

static volatile int Sink;

struct Reader {
  virtual void read() = 0;
};
struct Writer {
  virtual ~Writer() { Sink = 1; }
  virtual void write() {}
};
struct Pipe : Reader, Writer {
  ~Pipe() override { Sink = 2; }
  QUIET void read() override {}
  void write() override {}
};
struct Leaf : Writer {
  ~Leaf() override {}
};
struct Twig : Writer {
  ~Twig() override = default;
};
struct Handle {
  explicit Handle(int) { Sink = 3; }
};
struct File : Handle {
  using Handle::Handle;
  std::string Name;
};
struct Empty {};
struct Shared : virtual Empty {
  Shared() { Sink = 4; }
};
struct Node {
  explicit Node(int Depth) : Next(Depth ? new Node(Depth - 1) : nullptr) {}
  Node *Next;
};

Handle Global(0);

int main() {
  Writer *volatile Second = new Pipe;
  Second->write();
  delete Second;
  void (*volatile Lambda)() = [] {};
  Lambda();
  File Inherited(1);
  File Copy = Inherited;
  Leaf();
  Twig();
  Shared();
  Node(1);
}

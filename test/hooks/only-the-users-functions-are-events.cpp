// Functions that the compiler made are no events at any optimisation level:
// thunks, lambda invokers, inherited constructors, forwarding variants,
// implicit members and initialisers. A user's empty destructor is an event.

// DEFINE: %{compile} = clang++ -std=c++20 %{hooks} %s -o %t
// DEFINE: %{check} = %{events} %t | FileCheck %s
// RUN: %{compile} %{arg}skip-system-headers -O0 && %{check}
// RUN: %{compile} %{arg}skip-system-headers -O2 && %{check}

// CHECK: events: Handle::Handle main(Pipe::write Pipe::~Pipe(Writer::~Writer) main::$_0::operator Handle::Handle Leaf::~Leaf(Writer::~Writer) Twig::~Twig(Writer::~Writer) Shared::Shared Node::Node(Node::Node)){{$}}

// The events still balance when the functions of system headers are among them.
// RUN: %{compile} && %{events} %t | FileCheck %s --check-prefix=SYSTEM
// SYSTEM: events: Handle::Handle main(Pipe::write {{.*}}std::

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
  Writer *volatile SecondBase = new Pipe;
  SecondBase->write();
  delete SecondBase;
  void (*volatile Lambda)() = [] {};
  Lambda();
  File Inherited(1);
  File Copy = Inherited;
  Leaf();
  Twig();
  Shared();
  Node(1);
}

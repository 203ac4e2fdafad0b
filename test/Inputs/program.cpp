// A little of everything, for tests of the build rather than of one construct.
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Shape {
  virtual ~Shape() {}
  virtual int area() const = 0;
};
struct Square : Shape {
  explicit Square(int Side) : Side(Side) {}
  ~Square() override {}
  int area() const override {
    if (Side < 0)
      throw std::range_error("negative");
    return Side * Side;
  }
  int Side;
};

template <typename Number> Number fibonacci(Number N) {
  return N < 2 ? N : fibonacci(N - 1) + fibonacci(N - 2);
}

int total(const std::vector<std::unique_ptr<Shape>> &Shapes) {
  int Sum = 0;
  for (const auto &Figure : Shapes) {
    try {
      Sum += Figure->area();
    } catch (const std::range_error &) {
      --Sum;
    }
  }
  return Sum;
}

int main(int Count, char **) {
  std::vector<std::unique_ptr<Shape>> Shapes;
  std::map<std::string, std::function<int(int)>> Steps;
  Steps["twice"] = [](int Value) { return 2 * Value; };
  for (int Side = -3; Side < 20; ++Side)
    Shapes.push_back(std::make_unique<Square>(Steps["twice"](Side)));
  return total(Shapes) + fibonacci(11L + Count) != 9877 + 144;
}

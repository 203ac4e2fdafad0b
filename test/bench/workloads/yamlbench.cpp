// yamlbench ROUNDS: builds, prints, parses and walks a YAML document.

#include <cstdio>
#include <cstdlib>
#include <string>
#include <yaml-cpp/yaml.h>

static YAML::Node makeServices(int Count) {
  YAML::Node Services;
  for (int I = 0; I < Count; ++I) {
    YAML::Node Service;
    Service["name"] = "service-" + std::to_string(I);
    Service["replicas"] = I % 7;
    Service["limits"]["memory"] = std::to_string(64 << I % 5) + "Mi";
    Service["note"] = "serves: part " + std::to_string(I) + " of the site";
    for (int Port = 0; Port < 4; ++Port)
      Service["ports"].push_back(8000 + I + Port);
    Services.push_back(Service);
  }
  return Services;
}

int main(int Count, char **Arguments) {
  long Sum = 0;
  for (int Round = Count > 1 ? std::atoi(Arguments[1]) : 1; Round--;)
    for (const YAML::Node &Service : YAML::Load(YAML::Dump(makeServices(600))))
      Sum += Service["replicas"].as<int>() + Service["ports"][2].as<int>() +
             Service["note"].as<std::string>().size();
  std::printf("%ld\n", Sum);
}

//===- Names.cpp - The ways to write a function's name --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "selection/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include <cstdlib>

using namespace llvm;

namespace cygnet {

static constexpr StringLiteral AnonymousNamespace = "(anonymous namespace)";

bool isWordCharacter(char C) {
  return isAlnum(C) || C == '_' || C == '$' || !isASCII(C);
}

StringRef baseSymbol(StringRef Symbol) {
  Symbol.consume_front("\1");
  return Symbol.take_front(Symbol.find('.', 1));
}

namespace {
struct Demangled {
  std::string Name;
  std::string Parameters;
};
} // namespace

static std::string takeBuffer(char *Buffer) {
  std::string Text = Buffer ? Buffer : "";
  std::free(Buffer);
  return Text;
}

/// Flang joins lower-case names with upper-case tags: `_QMmeshFstepPinner`.
static std::string demangleFortran(StringRef Symbol) {
  SmallVector<StringRef> Scopes;
  for (StringRef Rest = Symbol.drop_front(2); !Rest.empty();) {
    if (!StringRef("MSFP").contains(Rest.front()))
      return "";
    Rest = Rest.drop_front();
    StringRef Name = Rest.take_until(isUpper);
    if (!Name.empty())
      Scopes.push_back(Name);
    Rest = Rest.drop_front(Name.size());
  }
  return join(Scopes, "::");
}

/// LLVM's demangler loses the template arguments of a generic lambda that is
/// local to a function, and then refuses the parameters that refer to them.
/// This puts the type `auto` in the place of each such reference.
static std::string withAutoParameters(StringRef Symbol) {
  std::string Result;
  while (!Symbol.empty()) {
    StringRef Digits = Symbol.drop_front().take_while(isDigit);
    StringRef After = Symbol.drop_front(1 + Digits.size());
    size_t Length = 0, Taken = 1;
    if (Symbol.front() == 'T' && After.starts_with("_")) {
      Result += "u4auto";
      Symbol = After.drop_front();
      continue;
    }
    // These digits are an index or a value, and not the length of a name.
    if ((StringRef("SAp").contains(Symbol.front()) && After.starts_with("_")) ||
        (StringRef(Result).ends_with("L") && isLower(Symbol.front())))
      Taken += Digits.size();
    else if (StringRef Name = Symbol; !Name.consumeInteger(10, Length))
      Taken = Symbol.size() - Name.substr(Length).size();
    Result += Symbol.take_front(Taken);
    Symbol = Symbol.drop_front(Taken);
  }
  return Result;
}

static Demangled demangleFunction(StringRef Symbol, bool WithParameters) {
  std::string Base = baseSymbol(Symbol).str();
  Demangled Result;
  if (StringRef(Base).starts_with("_Q")) {
    Result.Name = demangleFortran(Base);
  } else if (StringRef(Base).starts_with("_Z")) {
    ItaniumPartialDemangler Demangler;
    std::string Mended;
    bool HasFailed = Demangler.partialDemangle(Base.c_str());
    if (HasFailed)
      HasFailed = Demangler.partialDemangle(
          (Mended = withAutoParameters(Base)).c_str());
    if (!HasFailed && Demangler.isFunction()) {
      size_t Size = 0;
      Result.Name = takeBuffer(Demangler.getFunctionName(nullptr, &Size));
      if (WithParameters)
        Result.Parameters =
            takeBuffer(Demangler.getFunctionParameters(nullptr, &Size));
      if (WithParameters && Demangler.hasFunctionQualifiers()) {
        std::string Signature =
            takeBuffer(Demangler.finishDemangle(nullptr, &Size));
        Result.Parameters += StringRef(Signature).rsplit(')').second;
      }
    }
  }
  if (Result.Name.empty())
    Result.Name = Base;
  return Result;
}

std::string qualifiedName(StringRef Symbol) {
  return demangleFunction(Symbol, /*WithParameters=*/false).Name;
}

std::string parameterList(StringRef Symbol) {
  return demangleFunction(Symbol, /*WithParameters=*/true).Parameters;
}

std::string displayName(const Identity &Function) {
  if (!Function.SourceName.empty() || Function.Symbols.empty())
    return Function.SourceName;
  return qualifiedName(Function.Symbols.front());
}

size_t operatorLength(StringRef Name, size_t Position) {
  StringRef Rest = Name.substr(Position);
  if ((Position && isWordCharacter(Name[Position - 1])) ||
      !Rest.consume_front("operator"))
    return 0;
  // `operator<<int>` is `operator<` with a template argument.
  if (Rest.starts_with("<<") && Rest.size() > 2 && isWordCharacter(Rest[2]))
    return strlen("operator<");
  for (StringRef Token : {"<=>", "<<=", ">>=", "->*", "<<", ">>",
                          "<=", ">=", "->", "()", "<", ">"})
    if (Rest.starts_with(Token))
      return strlen("operator") + Token.size();
  return 0;
}

std::string withoutTemplateArguments(StringRef Name) {
  std::string Short;
  unsigned Angles = 0, Parentheses = 0;
  for (size_t I = 0; I < Name.size(); ++I) {
    bool Outside = !Angles && !Parentheses;
    size_t Verbatim = Name.substr(I).starts_with(AnonymousNamespace)
                          ? AnonymousNamespace.size()
                          : operatorLength(Name, I);
    char C = Name[I];
    if (Verbatim) {
      if (Outside)
        Short += Name.substr(I, Verbatim);
      I += Verbatim - 1;
    } else if (C == '(') {
      ++Parentheses;
    } else if (C == ')' && Parentheses) {
      if (--Parentheses == 0 && Name.substr(I).starts_with(") const::"))
        I += strlen(" const");
    } else if (C == '<' && !Parentheses) {
      ++Angles;
    } else if (C == '>' && !Parentheses && Angles) {
      --Angles;
    } else if (Outside) {
      Short += C;
    }
  }
  return Short;
}

std::string withoutSpareBlanks(StringRef Name) {
  std::string Tight;
  bool AfterBlank = false;
  for (char C : Name) {
    if (!isSpace(C)) {
      if (AfterBlank && !Tight.empty() && isWordCharacter(Tight.back()) &&
          isWordCharacter(C))
        Tight += ' ';
      Tight += C;
    }
    AfterBlank = isSpace(C);
  }
  return Tight;
}

static std::string replaceAll(StringRef Text, StringRef From, StringRef To) {
  return join(split(Text, From), To);
}

std::string withoutHiddenScopes(StringRef Name) {
  std::string Plain = Name.str();
  for (size_t Tag; (Tag = Plain.find("[abi:")) != std::string::npos;)
    Plain.erase(Tag, std::min(Plain.find(']', Tag), Plain.size()) - Tag + 1);
  for (StringRef Scope : {"(anonymous namespace)::", "__cxx11::", "__1::"})
    Plain = replaceAll(Plain, Scope, "");
  return Plain;
}

std::string withGnuLambdas(StringRef Name) {
  std::string Gnu;
  while (Name.contains("'lambda")) {
    auto [Before, Rest] = Name.split("'lambda");
    unsigned Ordinal = 0;
    Ordinal = Rest.consumeInteger(10, Ordinal) ? 1 : Ordinal + 2;
    size_t End = 1;
    for (int Depth = 0; End < Rest.size() && (End == 1 || Depth); ++End)
      Depth += (Rest[End] == '(') - (Rest[End] == ')');
    Gnu +=
        (Before + "{lambda" + Rest.slice(1, End) + "#" + Twine(Ordinal) + "}")
            .str();
    Name = Rest.substr(End);
  }
  return Gnu + Name.str();
}

static void addName(Spellings &Result, StringRef Name,
                    bool IsDetailed = false) {
  std::string Text = withoutSpareBlanks(Name);
  if (!Text.empty() && none_of(Result, [&](const Spelling &Known) {
        return Known.Text == Text;
      }))
    Result.push_back({std::move(Text), IsDetailed});
}

static void addSourceNames(Spellings &Names, StringRef Name) {
  // OpenMP's `declare variant` renames the functions that it covers.
  Name = Name.split("$ompvariant").first;
  addName(Names, Name);
  if (Name.find_first_of("<([:") == StringRef::npos)
    return;
  addName(Names, withGnuLambdas(Name));
  std::string Plain = withoutHiddenScopes(Name);
  addName(Names, Plain);
  std::string Bare = withoutTemplateArguments(Plain);
  addName(Names, Bare);
  // Add the name with the class's template arguments but not the member's own.
  std::string Member = "::" + StringRef(Bare).rsplit("::").second.str();
  if (size_t Position = Plain.rfind(Member + "<");
      Position != std::string::npos)
    addName(Names, Plain.substr(0, Position) + Member);
}

static void addWithParameters(Spellings &Result, const Spellings &Names,
                              StringRef Parameters) {
  if (Parameters.empty())
    return;
  StringRef Unqualified = Parameters.take_front(Parameters.rfind(')') + 1);
  for (const Spelling &Name : Names) {
    for (StringRef List : {Parameters, Unqualified}) {
      addName(Result, Name.Text + List.str(), /*IsDetailed=*/true);
      if (List.starts_with("()"))
        addName(Result, Name.Text + "(void" + List.drop_front().str(), true);
    }
  }
}

Spellings nameSpellings(const Identity &Function, bool WithParameters) {
  Spellings Names;
  Demangled FromSymbol;
  if (!Function.Symbols.empty())
    FromSymbol = demangleFunction(Function.Symbols.front(), WithParameters);
  addSourceNames(Names, FromSymbol.Name);
  addSourceNames(Names, Function.SourceName);
  if (Function.IsFortran)
    addName(Names, StringRef(FromSymbol.Name).rsplit("::").second);

  Spellings Result = Names;
  for (StringRef Symbol : Function.Symbols) {
    addName(Result, Symbol);
    addName(Result, baseSymbol(Symbol));
  }
  if (WithParameters) {
    addWithParameters(Result, Names, FromSymbol.Parameters);
    addWithParameters(Result, Names,
                      withoutHiddenScopes(FromSymbol.Parameters));
    for (StringRef Parameters : Function.Parameters) {
      addWithParameters(Result, Names, Parameters);
      addWithParameters(Result, Names,
                        replaceAll(Parameters, "unsigned int", "unsigned"));
    }
    // Add the name as c++filt prints it, which includes a template's return
    // type.
    if (!FromSymbol.Parameters.empty())
      addName(Result, demangle(baseSymbol(Function.Symbols.front())), true);
  }
  return Result;
}

std::string gccName(const Identity &Function) {
  static constexpr std::pair<StringRef, StringRef> GccWords[] = {
      {AnonymousNamespace, "{anonymous}"},
      {"unsigned long long", "long long unsigned int"},
      {"unsigned long", "long unsigned int"},
      {"unsigned short", "short unsigned int"},
      {"long double", "long double"},
      {"long long", "long long int"},
      {"long", "long int"},
      {"short", "short int"}};
  std::string Name = displayName(Function), Gcc;
  for (StringRef Rest = Name; !Rest.empty();) {
    const auto *Known = find_if(GccWords, [&](const auto &Words) {
      StringRef After = Rest;
      return After.consume_front(Words.first) &&
             After.take_while(isWordCharacter).empty();
    });
    StringRef Word = Rest.take_while(isWordCharacter);
    std::pair<StringRef, StringRef> Step{Word, Word};
    if (Known != std::end(GccWords))
      Step = *Known;
    else if (Word.empty())
      Step = {Rest.take_front(), Rest.take_front()};
    Gcc += Step.second;
    Rest = Rest.drop_front(Step.first.size());
  }
  return withoutSpareBlanks(Gcc);
}

} // namespace cygnet

// parser ROUNDS: evaluates random expressions by recursive descent.

#include <stdio.h>
#include <stdlib.h>

#define OUT_OF_LINE __attribute__((noinline))

static char Text[1 << 20];
static char *Next;

static void generate(int Depth) {
  int Choice = Depth ? rand() % 6 : 0;
  if (Choice == 0) {
    *Next++ = (char)('0' + rand() % 10);
  } else if (Choice == 1) {
    *Next++ = '-';
    generate(Depth - 1);
  } else {
    if (Choice == 2)
      *Next++ = 'f';
    *Next++ = '(';
    generate(Depth - 1);
    *Next++ = Choice == 2 ? ',' : "+*<"[rand() % 3];
    generate(Depth - 1);
    *Next++ = ')';
  }
}

OUT_OF_LINE int accept(char Token) { return *Next == Token && ++Next; }
OUT_OF_LINE unsigned number(void) { return *Next++ - '0'; }
OUT_OF_LINE unsigned comparison(void);

OUT_OF_LINE unsigned arguments(void) {
  unsigned Value = comparison();
  while (accept(','))
    Value ^= comparison();
  return Value;
}

OUT_OF_LINE unsigned primary(void) {
  int IsCall = accept('f');
  if (!accept('('))
    return number();
  unsigned Value = IsCall ? arguments() : comparison();
  return Value + !accept(')');
}

OUT_OF_LINE unsigned unary(void) { return accept('-') ? ~unary() : primary(); }

OUT_OF_LINE unsigned product(void) {
  unsigned Value = unary();
  while (accept('*'))
    Value *= unary();
  return Value;
}

OUT_OF_LINE unsigned sum(void) {
  unsigned Value = product();
  while (accept('+'))
    Value += product();
  return Value;
}

OUT_OF_LINE unsigned comparison(void) {
  unsigned Value = sum();
  return accept('<') ? Value < sum() : Value;
}

int main(int Count, char **Arguments) {
  unsigned Sum = 0;
  for (long Round = Count > 1 ? atol(Arguments[1]) : 1; Round--;) {
    Next = Text;
    generate(10);
    *Next = '\0';
    Next = Text;
    Sum += comparison();
  }
  printf("%u\n", Sum);
}

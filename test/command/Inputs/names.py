"""Writes names.cygprof, whose names are ambiguous, long or full of syntax."""

from profiles import Profile

STRING = "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char>>"
p = Profile()
main = p.path(0, "main")
for calls, site in enumerate([
    "_Z4overi", "_Z4overd",
    p.site("helper", file="src/a.c", line=3), p.site("helper", file="src/b.c", line=7),
    "_ZN4GridC1Ev", "_ZN4GridC2Ev", "_ZNK4GridltERKS_", "_QMmeshPstep",
    "</script><img src=x onerror=alert(1)><!--", b"semi;colon\nline\x1b[31m\xff",
    "_ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EE9push_backERKS5_",
    f"std::operator<<<{STRING}, std::allocator<{STRING}>>", "a_long_scope::" * 9 + "leaf",
], 2):
    p.path(main, site, calls, 30)
p.write("names.cygprof")

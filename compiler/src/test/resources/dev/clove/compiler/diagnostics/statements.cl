int jumps(int n, float x) {
  break;  // error: 'break' statement not in loop or switch statement
  case 1: n++;  // error: 'case' statement not in switch statement
  switch (x) { case 1: break; }  // error: statement requires expression of integer type ('float' invalid)
  switch (n) {
    case 1 ... 3: continue;  // error: 'continue' statement not in loop statement
    case 2:  // error: duplicate case value '2'
    case n:  // error: expression is not an integer constant expression
    default:
    default: break;  // error: multiple default labels in one switch
  }
again:
again:  // error: redefinition of label 'again'
  return;  // error: non-void function 'jumps' should return a value
  n = ({ inside: 1; });
  goto inside;  // error: cannot jump into a statement expression
  goto nowhere;  // error: use of undeclared label 'nowhere'
}

void prints(constant char *format, int4 v) {
  printf(format);  // error: the format of 'printf' must be a string that is known at compile time
  printf("%s", format);  // error: the operand of '%s' must be a string that is known at compile time
  printf("%d", v);  // error: format specifies '%d' but the argument has type 'int4'
  printf("%*d", 1, 2);  // error: '%*' is not a conversion of OpenCL's 'printf'
  return 1;  // error: void function 'prints' should not return a value
}

void ranges(ulong n) {
  switch (n) {
    case 1 ... ULONG_MAX - 1:
    case 0:
    case -2:  // error: duplicate case value '18446744073709551614'
    case -1 ... 0: break;  // warning: empty case range specified
  }
}

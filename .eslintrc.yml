root: true
extends: eslint:recommended
env: {browser: true, es2022: true}
rules:
  eqeqeq: error
  prefer-const: error

void callBack(void (*Call)(void)) { Call(); }

// The yardstick: a program that does nothing, compiled as the hooks are.

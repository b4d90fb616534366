// build.js turns a C++ file into a module of its constants, and fails on a name that the file lacks.
declare module "*.h";

package rpc

// ProcessKey is the metadata key under which an agent that dials in names its process. The
// referee uses it to give each process of a team its own seat back after a broken connection.
const ProcessKey = "palestra-process"

// Jobs of size `N`, one to a paragraph, whose cost must grow no faster than that.

// inserting and then deleting in the same order
let table = {}
for (local i = 0; i < N; i++) table[i] <- i
for (local i = 0; i < N; i++) table.rawdelete(i)
assert(table.len() == 0)

// a queue of string keys
let table = {}
for (local i = 0; i < N; i++) { table[$"k{i}"] <- i; table.rawdelete($"k{i - N / 2}") }
assert(table.len() == N / 2)

// keys that share their low bits
let table = {}
for (local i = 0; i < N; i++) table[i << 32] <- i
for (local i = 0; i < N; i++) assert(table[i << 32] == i)

// whole floats as keys
let table = {}
for (local i = 0; i < N; i++) table[i * 1024.0] <- i
assert(table.len() == N)

// long keys that differ in one place
let table = {}, padding = "".join(array(100, "-"))
for (local i = 0; i < N; i++) table[$"{padding}{i}{padding}"] <- i
assert(table.len() == N)

// iterating after most keys went, from both ends
let table = {}
for (local i = 0; i < N; i++) table[i] <- i
for (local i = 0; i < N / 2; i++) table.rawdelete(i)
for (local i = N - 1; i > N / 2; i--) table.rawdelete(i)
for (local i = 0; i < N; i++) foreach (key, _ in table) assert(key == N / 2)

// taking any one key, while the oldest go
let table = {}
for (local i = 0; i < N; i++) table[i] <- i
for (local i = 0; i < N; i++) { foreach (key, _ in table) { assert(key >= i); break } table.rawdelete(i) }

// draining one key at a time
let table = {}
for (local i = 0; i < N; i++) table[i] <- i
while (table.len()) foreach (key, _ in table) { table.rawdelete(key); break }

// refilling a table that was once large
let table = {}
for (local i = 0; i < N; i++) table[i] <- i
for (local i = 0; i < N; i++) { table.clear()[i] <- i; assert((clone table).keys()[0] == i) }

// the last field of a wide instance
let Wide = class {}
for (local i = 0; i < N; i++) Wide[$"f{i}"] <- i
Wide.last <- 0
let wide = Wide()
for (local i = 0; i < N; i++) wide.last++
assert(wide.last == N)

// garbage beside a heap that grows
let live = []
for (local i = 0; i < N; i++) { live.append({ i }); array(20) }

// garbage after a large heap went
array(N).map(@(_) [])
for (local i = 0; i < N; i++) array(20)

// garbage under a deep stack
function dive(n) { array(20); return n && 1 + dive(n - 1) }
dive(N / 10)

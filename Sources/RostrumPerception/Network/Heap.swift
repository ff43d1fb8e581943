import CNetwork

/// What can be asked of the C library's allocator. It is only glibc's that needs asking.
package enum Heap {
    /// Gives the system back what has been freed.
    package static func trim() { return_freed_memory() }

    /// Has blocks of a megabyte and more given back as they are freed, from now on and in the whole process.
    /// Otherwise each thread's heap keeps room for the largest photos that it has loaded.
    package static func returnLargeBlocksAtOnce() { return_large_blocks_at_once() }
}

package dev.clove;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Lets any number of threads use a resource until it closes, and makes closing wait for them. */
final class Gate {
  private final String noun;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition empty = lock.newCondition();
  private int users;
  private volatile boolean closed;

  Gate(String noun) {
    this.noun = noun;
  }

  void check() {
    if (closed) {
      throw new IllegalStateException(noun + " is closed");
    }
  }

  void enter() {
    lock.lock();
    try {
      check();
      users++;
    } finally {
      lock.unlock();
    }
  }

  void leave() {
    lock.lock();
    try {
      if (--users == 0 && closed) {
        empty.signalAll();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Turns new users away and waits for the present ones. True for the first caller alone. */
  boolean close() {
    lock.lock();
    try {
      boolean first = !closed;
      closed = true;
      while (users > 0) {
        empty.awaitUninterruptibly();
      }
      return first;
    } finally {
      lock.unlock();
    }
  }
}

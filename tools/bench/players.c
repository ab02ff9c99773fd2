// A closed-loop load generator: each busy player has one line in flight. It is in C so that it is
// never the bottleneck, and it knows nothing of either server.
//
//   players PID PORT SECONDS BUSY IDLE LOGIN LOGIN_END LINE END [LINE END]...
//
// PID is the server's, for its processor time. LOGIN holds %d for the player's number, and perhaps
// another for their game's. A line is answered when its END has come. Prints JSON.
#define _GNU_SOURCE
#define GAMES 50
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { TAIL = 64, CHUNK = 1 << 18, BUCKETS = 1000000 };
static const double WARM_UP = 0.2, BUCKET_SECONDS = 1e-5;

typedef struct {
  int socket, step, tail_length;
  double sent_at;
  char tail[TAIL];
} Player;

static long waits[BUCKETS];

static double seconds_on(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static void fail(const char *what) {
  perror(what);
  exit(1);
}

static void send_line(Player *player, const char *line) {
  player->sent_at = seconds_on(CLOCK_MONOTONIC);
  if (write(player->socket, line, strlen(line)) < 0) fail("write");
}

// Reads once. The end of the last read is kept, because a mark may span two.
static int has_read(Player *player, const char *mark) {
  static char buffer[TAIL + CHUNK];
  memcpy(buffer, player->tail, player->tail_length);
  ssize_t count = read(player->socket, buffer + player->tail_length, CHUNK);
  if (count <= 0) fail("the expected answer did not come");
  size_t length = player->tail_length + count;
  int found = memmem(buffer, length, mark, strlen(mark)) != NULL;
  player->tail_length = found ? 0 : length < TAIL ? length : TAIL;
  memcpy(player->tail, buffer + length - player->tail_length, player->tail_length);
  return found;
}

static void log_in(Player *player, int number, int port, const char *format, const char *mark) {
  struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  int on = 1;
  char login[256];
  player->socket = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(player->socket, (struct sockaddr *)&address, sizeof address) < 0) fail("connect");
  setsockopt(player->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(player->socket, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){20, 0}, sizeof(struct timeval));
  snprintf(login, sizeof login, format, number, number % GAMES);
  send_line(player, login);
  while (!has_read(player, mark)) {}
}

static double percentile(long answered, double share) {
  long bucket = 0;
  for (long seen = 0; bucket < BUCKETS && seen < answered * share; bucket++) seen += waits[bucket];
  return bucket * BUCKET_SECONDS;
}

int main(int argc, char **argv) {
  clockid_t server;
  if (clock_getcpuclockid(atoi(argv[1]), &server) != 0) fail("the server's clock");
  int port = atoi(argv[2]), busy = atoi(argv[4]), idle = atoi(argv[5]), steps = (argc - 8) / 2;
  char **script = argv + 8;
  struct rlimit files;
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);

  Player *players = calloc(busy + idle, sizeof *players);
  for (int n = 0; n < busy + idle; n++) log_in(players + n, n, port, argv[6], argv[7]);
  int poll = epoll_create1(0);
  for (int n = 0; n < busy; n++) {
    epoll_ctl(poll, EPOLL_CTL_ADD, players[n].socket, &(struct epoll_event){EPOLLIN, {players + n}});
    send_line(players + n, script[0]);
  }

  double now = seconds_on(CLOCK_MONOTONIC), start = now + WARM_UP, end = start + atof(argv[3]);
  double longest = 0, served = 0, processor = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
  long answered = 0;
  struct epoll_event *events = calloc(busy, sizeof *events);
  for (; now < end; now = seconds_on(CLOCK_MONOTONIC)) {
    for (int ready = epoll_wait(poll, events, busy, 100), n = 0; n < ready; n++) {
      Player *player = events[n].data.ptr;
      if (!has_read(player, script[2 * player->step + 1])) continue;
      now = seconds_on(CLOCK_MONOTONIC);
      double wait = now - player->sent_at;
      if (wait > longest) longest = wait;
      if (now >= start) {
        if (answered++ == 0) served = seconds_on(server);
        waits[wait < BUCKETS * BUCKET_SECONDS ? (long)(wait / BUCKET_SECONDS) : BUCKETS - 1]++;
      }
      player->step = (player->step + 1) % steps;
      send_line(player, script[2 * player->step]);
    }
  }
  // A starved player's line is never answered, and must count all the same.
  for (int n = 0; n < busy; n++) {
    if (now - players[n].sent_at > longest) longest = now - players[n].sent_at;
  }
  processor = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - processor;
  served = seconds_on(server) - served;
  printf("{\"rate\": %f, \"p99\": %f, \"longest\": %f, \"load\": %f, \"cost\": %f}\n",
         answered / (now - start), 1e3 * percentile(answered, 0.99), 1e3 * longest,
         processor / (now - start + WARM_UP), answered ? 1e6 * served / answered : 0);
}

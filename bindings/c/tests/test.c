/* Tests the library through its header. With the argument "serial", it runs only the tests that start no thread. */
#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wavemeet.h>

/* Spares each quote its backslash. */
#define JSON(...) #__VA_ARGS__
#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))
#define EXPECT(solver, request, status, part) expect(__LINE__, solver, request, status, part)

static void fail(int line, const char *what) {
    fprintf(stderr, "test.c:%d: failed: %s\n", line, what);
    exit(1);
}

/* Checks a request's status, and that its answer is one object that holds `part`. Frees the answer. */
static void check_answer(int line, wavemeet_status got, const char *answer, wavemeet_status status, const char *part) {
    if (got != status || !strstr(answer, part) || answer[0] != '{' || answer[strlen(answer) - 1] != '}') {
        fprintf(stderr, "status %d, %s\n", got, answer);
        fail(line, part);
    }
    wavemeet_free_answer(answer);
}

static void expect(int line, wavemeet_solver *solver, const char *request, wavemeet_status status, const char *part) {
    const char *answer;
    wavemeet_status got = wavemeet_ask(solver, request, &answer);
    check_answer(line, got, answer, status, part);
}

static wavemeet_solver *open_built_in(void) {
    wavemeet_solver *solver;
    CHECK(wavemeet_open(&solver) == WAVEMEET_OK);
    return solver;
}

static wavemeet_solver *open_space(wavemeet_moves ahead, wavemeet_moves behind, uint64_t bound, void *context) {
    wavemeet_solver *solver;
    CHECK(wavemeet_open_space(ahead, behind, bound, context, &solver) == WAVEMEET_OK);
    return solver;
}

/* ---- Spaces ---- */

static int add_or_double(void *context, uint64_t n, wavemeet_sink *sink) {
    (void)context;
    wavemeet_emit(sink, n + 1);
    wavemeet_emit(sink, n * 2);
    return 0;
}

static int subtract_or_halve(void *context, uint64_t n, wavemeet_sink *sink) {
    (void)context;
    if (n > 0) wavemeet_emit(sink, n - 1);
    if (n % 2 == 0) wavemeet_emit(sink, n / 2);
    return 0;
}

/* A row of lamps, switched one at a time. */
struct lamps {
    int count;
    int fails_with_lit;         /* The callback fails on states with so many lamps lit, or never if it is -1. */
    atomic_long calls;
    long cancels_at;            /* It cancels `solver` in this call, or never if it is 0. */
    wavemeet_solver *solver;
};

static int switch_a_lamp(void *context, uint64_t state, wavemeet_sink *sink) {
    struct lamps *lamps = context;
    int lit = 0;
    if (++lamps->calls == lamps->cancels_at) wavemeet_cancel(lamps->solver);
    for (int lamp = 0; lamp < lamps->count; lamp++) {
        lit += state >> lamp & 1;
        wavemeet_emit(sink, state ^ UINT64_C(1) << lamp);
    }
    return lit == lamps->fails_with_lit ? -42 : 0;
}

/* ---- Goal tests and heuristics ---- */

#define EXPECT_GUIDED(solver, request, guide, status, part) expect_guided(__LINE__, solver, request, guide, status, part)

/* The arguments of wavemeet_ask_guided. It is also their context. */
struct guide {
    wavemeet_goal_test is_goal;
    wavemeet_heuristic heuristic;
    uint32_t flags;
    int lit;         /* A goal has so many lamps lit. */
    double estimate; /* What `fixed_estimate` gives. */
    int result;      /* What the callbacks return. */
};

static void expect_guided(int line, wavemeet_solver *solver, const char *request, struct guide guide,
                          wavemeet_status status, const char *part) {
    const char *answer;
    wavemeet_status got =
        wavemeet_ask_guided(solver, request, guide.is_goal, guide.heuristic, guide.flags, &guide, &answer);
    check_answer(line, got, answer, status, part);
}

static int count_lit(uint64_t state) {
    int lit = 0;
    for (; state; state &= state - 1) lit++;
    return lit;
}

static int enough_are_lit(void *context, uint64_t state, int *is_goal) {
    const struct guide *guide = context;
    *is_goal = count_lit(state) == guide->lit;
    return guide->result;
}

static int lamps_to_switch(void *context, uint64_t state, double *estimate) {
    const struct guide *guide = context;
    *estimate = abs(count_lit(state) - guide->lit) + 0.25;
    return guide->result;
}

static int fixed_estimate(void *context, uint64_t state, double *estimate) {
    (void)state;
    *estimate = ((const struct guide *)context)->estimate;
    return 0;
}

/* ---- Tests on one thread ---- */

static const char *const LOCK = JSON({"id": 7, "puzzle": "lock", "start": "00", "goal": "09", "threads": 1});

static void each_ending_has_its_status(void) {
    wavemeet_solver *solver = open_built_in();
    EXPECT(solver, LOCK, WAVEMEET_OK, JSON("id":7,"status":"found","distance":1,"path":["00","09"]));
    EXPECT(solver, JSON({"puzzle": "lock", "start": "0", "census": true, "threads": 1}), WAVEMEET_OK, "[1,2,2,2,2,1]");
    EXPECT(solver, JSON({"puzzle": "words", "list": ["öl", "öd"], "start": "ÖL", "goal": "öd", "threads": 1}),
           WAVEMEET_OK, JSON(["öl","öd"]));
    EXPECT(solver, JSON({"puzzle": "slide", "start": "2,1/3,0", "threads": 1}), WAVEMEET_UNREACHABLE, "invariant");
    EXPECT(solver, JSON({"puzzle": "lock", "start": "00", "goal": "55", "max_depth": 3, "threads": 1}),
           WAVEMEET_STOPPED, JSON("reason":"depth"));
    EXPECT(solver, JSON({"puzzle": "chess"}), WAVEMEET_BAD_REQUEST, "chess");
    EXPECT(solver, JSON({"puzzle": "\u0000"}), WAVEMEET_BAD_REQUEST, "no puzzle");
    EXPECT(solver, "", WAVEMEET_BAD_REQUEST, "not a JSON object");
    EXPECT(solver, "{\"puzzle\": \"\xff\"}", WAVEMEET_BAD_REQUEST, "not UTF-8");
    wavemeet_close(solver);

    for (wavemeet_status status = WAVEMEET_OK; status <= WAVEMEET_PANIC; status++)
        CHECK(strcmp(wavemeet_status_message(status), "unknown status") != 0);
    CHECK(strcmp(wavemeet_status_message(WAVEMEET_PANIC + 1), "unknown status") == 0);
    CHECK(strcmp(wavemeet_status_message(-1), "unknown status") == 0);
}

static void null_is_refused_or_ignored(void) {
    wavemeet_solver *solver = open_built_in(), *other = solver;
    CHECK(wavemeet_open(NULL) == WAVEMEET_NULL_ARGUMENT);
    CHECK(wavemeet_open_space(add_or_double, NULL, 0, NULL, NULL) == WAVEMEET_NULL_ARGUMENT);
    CHECK(wavemeet_open_space(NULL, NULL, 0, NULL, &other) == WAVEMEET_NULL_ARGUMENT && other == NULL);
    CHECK(wavemeet_ask(solver, LOCK, NULL) == WAVEMEET_NULL_ARGUMENT);
    EXPECT(NULL, LOCK, WAVEMEET_NULL_ARGUMENT, "solver");
    EXPECT(solver, NULL, WAVEMEET_NULL_ARGUMENT, "request");
    wavemeet_cancel(NULL);
    wavemeet_set_max_answer(NULL, 0);
    wavemeet_emit(NULL, 0);
    wavemeet_free_answer(NULL);
    wavemeet_close(NULL);
    wavemeet_close(solver);
}

static void an_answer_outlives_its_solver(void) {
    wavemeet_solver *solver = open_built_in();
    const char *answer;
    CHECK(wavemeet_ask(solver, LOCK, &answer) == WAVEMEET_OK);
    wavemeet_close(solver);
    CHECK(strstr(answer, "found"));
    wavemeet_free_answer(answer);
}

static void a_huge_answer_is_refused(void) {
    wavemeet_solver *solver = open_built_in();
    wavemeet_set_max_answer(solver, 4096);
    EXPECT(solver, JSON({"puzzle": "lock", "start": "0000", "goal": "4444", "all": true, "limit": 1e18, "threads": 1}),
           WAVEMEET_TOO_LARGE, "4096 bytes");
    EXPECT(solver, LOCK, WAVEMEET_OK, "found");
    wavemeet_close(solver);
}

static void a_space_is_searched_one_way_or_both(void) {
    const char *both_ways = JSON({"start": 1, "goal": 100, "method": "bidirectional", "threads": 1});
    wavemeet_solver *solver = open_space(add_or_double, NULL, 0, NULL);
    EXPECT(solver, JSON({"start": 1, "goal": 10, "threads": 1}), WAVEMEET_OK, JSON(["1","2","4","5","10"]));
    EXPECT(solver, JSON({"start": 18446744073709551614, "goal": "18446744073709551615", "threads": 1}), WAVEMEET_OK,
           JSON("distance":1,));
    EXPECT(solver, both_ways, WAVEMEET_BAD_REQUEST, "no predecessors");
    EXPECT(solver, LOCK, WAVEMEET_BAD_REQUEST, "puzzle");
    wavemeet_close(solver);

    solver = open_space(add_or_double, subtract_or_halve, 0, NULL);
    EXPECT(solver, both_ways, WAVEMEET_OK, JSON(["1","2","3","6","12","24","25","50","100"]));
    wavemeet_close(solver);
}

static void a_bound_is_enforced(void) {
    wavemeet_solver *solver = open_space(add_or_double, NULL, 16, NULL);
    EXPECT(solver, JSON({"start": 1, "goal": 16, "threads": 1}), WAVEMEET_BAD_REQUEST, "bound 16");
    EXPECT(solver, JSON({"start": 1, "census": true, "threads": 1}), WAVEMEET_SPACE_FAILED, "not below the bound 16");
    EXPECT(solver, JSON({"start": 1, "goal": 4, "threads": 1}), WAVEMEET_OK, JSON("distance":2,));
    wavemeet_close(solver);
}

static int subtract_seven(void *context, uint64_t n, wavemeet_sink *sink) {
    (void)context;
    if (n >= 7) wavemeet_emit(sink, n - 7);
    return 0;
}

/* False predecessors make the engine panic, which prints a line on standard error. */
static void a_panic_is_caught(void) {
    wavemeet_solver *solver = open_space(add_or_double, subtract_seven, 0, NULL);
    EXPECT(solver, JSON({"start": 1, "goal": 100, "threads": 1}), WAVEMEET_PANIC, "do not mirror");
    EXPECT(solver, JSON({"start": 1, "sample": 1, "at": 1, "threads": 1}), WAVEMEET_OK, JSON(["2"]));
    wavemeet_close(solver);
}

static void a_callback_can_fail(void) {
    const char *request = JSON({"start": 0, "goal": 31, "count": true, "threads": 1});
    struct lamps lamps = {.count = 5, .fails_with_lit = 2};
    wavemeet_solver *solver = open_space(switch_a_lamp, switch_a_lamp, 32, &lamps);
    EXPECT(solver, request, WAVEMEET_SPACE_FAILED, "returned -42");
    lamps.fails_with_lit = -1;
    EXPECT(solver, request, WAVEMEET_OK, JSON("count":"120"));
    wavemeet_close(solver);
}

/* The search takes under 3000 calls, and the 9! paths are made with many more as the answer is written. */
static void a_long_answer_can_be_cancelled(void) {
    struct lamps lamps = {.count = 9, .fails_with_lit = -1, .cancels_at = 3000};
    lamps.solver = open_space(switch_a_lamp, NULL, 0, &lamps);
    EXPECT(lamps.solver,
           JSON({"start": 9223372036854775808, "goal": 9223372036854776319, "all": true, "limit": 1e9, "threads": 1}),
           WAVEMEET_STOPPED, JSON("reason":"cancelled","lower_bound":9));
    wavemeet_close(lamps.solver);
}

static const char *const FROM_DARK = JSON({"start": 0, "threads": 1});

static void every_question_with_goals_takes_a_guide(void) {
    const struct guide guides[] = {
        {.is_goal = enough_are_lit, .lit = 2},
        {.is_goal = enough_are_lit, .heuristic = lamps_to_switch, .lit = 2},
        {.is_goal = enough_are_lit, .heuristic = lamps_to_switch, .flags = WAVEMEET_DEEPENING, .lit = 2},
    };
    const char *const methods[] = {JSON("method":"bfs"), JSON("method":"guided"), JSON("method":"deepening")};
    struct lamps lamps = {.count = 3, .fails_with_lit = -1};
    for (int i = 0; i < 6; i++) {
        wavemeet_solver *solver = open_space(switch_a_lamp, i < 3 ? NULL : switch_a_lamp, i < 3 ? 0 : 8, &lamps);
        const struct guide guide = guides[i % 3];
        EXPECT_GUIDED(solver, FROM_DARK, guide, WAVEMEET_OK, methods[i % 3]);
        EXPECT_GUIDED(solver, JSON({"start": 0, "dead": [1, 2, 6], "threads": 1}), guide, WAVEMEET_OK,
                      JSON("path":["0","4","5"]));
        EXPECT_GUIDED(solver, JSON({"start": 0, "dead": [1, 2, 4], "threads": 1}), guide, WAVEMEET_UNREACHABLE,
                      "exhausted");
        EXPECT_GUIDED(solver, JSON({"start": 0, "count": true, "threads": 1}), guide, WAVEMEET_OK, JSON("count":"6"));
        EXPECT_GUIDED(solver, JSON({"start": 1, "all": true, "threads": 1}), guide, WAVEMEET_OK,
                      JSON([["1","3"],["1","5"]]));
        EXPECT_GUIDED(solver, JSON({"start": 1, "hint": true, "threads": 1}), guide, WAVEMEET_OK,
                      JSON("next":["3","5"]));
        EXPECT_GUIDED(solver, JSON({"start": 0, "check": ["0", "4", "6"], "threads": 1}), guide, WAVEMEET_OK,
                      JSON("optimal":true));
        EXPECT_GUIDED(solver, JSON({"start": 0, "trace": true, "threads": 1}), guide, WAVEMEET_OK, JSON("distance":2,));
        EXPECT_GUIDED(solver, JSON({"start": 0, "census": true, "threads": 1}), guide, WAVEMEET_OK, "[1,3,3,1]");
        EXPECT_GUIDED(solver, JSON({"start": 0, "method": "bfs", "threads": 1}), guide, WAVEMEET_OK, methods[0]);
        EXPECT_GUIDED(solver, JSON({"start": 0, "max_depth": 1, "threads": 1}), guide, WAVEMEET_STOPPED, "depth");
        EXPECT(solver, FROM_DARK, WAVEMEET_BAD_REQUEST, "no goal is given");
        wavemeet_close(solver);
    }
}

static void a_heuristic_crosses_a_space_too_large_for_bfs(void) {
    struct lamps lamps = {.count = 24, .fails_with_lit = -1};
    struct guide guide = {.heuristic = lamps_to_switch, .lit = 24};
    wavemeet_solver *solver = open_space(switch_a_lamp, NULL, 0, &lamps);
    EXPECT_GUIDED(solver, JSON({"start": 0, "goal": 16777215, "max_states": 10000, "threads": 1}), guide, WAVEMEET_OK,
                  JSON("distance":24,));
    guide = (struct guide){.is_goal = enough_are_lit, .heuristic = fixed_estimate, .lit = 25, .estimate = INFINITY};
    EXPECT_GUIDED(solver, FROM_DARK, guide, WAVEMEET_UNREACHABLE, "exhausted");
    wavemeet_close(solver);
}

static void a_bad_guide_fails_only_its_request(void) {
    const char *listed = JSON({"start": 0, "goal": 3, "threads": 1});
    const struct {
        const char *request;
        struct guide guide;
        wavemeet_status status;
        const char *part;
    } cases[] = {
        {FROM_DARK, {.is_goal = enough_are_lit, .result = 7}, WAVEMEET_SPACE_FAILED,
         "the goal test of state 0: the callback returned 7"},
        {listed, {.heuristic = lamps_to_switch, .result = -3}, WAVEMEET_SPACE_FAILED,
         "the heuristic of state 0: the callback returned -3"},
        {listed, {.heuristic = fixed_estimate, .estimate = -1}, WAVEMEET_SPACE_FAILED, "-1 is not 0 or more"},
        {listed, {.heuristic = fixed_estimate, .estimate = NAN, .flags = WAVEMEET_DEEPENING}, WAVEMEET_SPACE_FAILED,
         "NaN"},
        {listed, {.is_goal = enough_are_lit}, WAVEMEET_BAD_REQUEST, "one or the other"},
        {listed, {.flags = WAVEMEET_DEEPENING}, WAVEMEET_BAD_REQUEST, "needs a heuristic"},
        {listed, {.flags = 6}, WAVEMEET_BAD_REQUEST, "0x6"},
        {listed, {.heuristic = fixed_estimate}, WAVEMEET_OK, JSON("distance":2,)},
    };
    struct lamps lamps = {.count = 3, .fails_with_lit = -1};
    wavemeet_solver *solver = open_space(switch_a_lamp, NULL, 0, &lamps), *built_in = open_built_in();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        EXPECT_GUIDED(solver, cases[i].request, cases[i].guide, cases[i].status, cases[i].part);
    EXPECT_GUIDED(built_in, LOCK, (struct guide){.heuristic = fixed_estimate}, WAVEMEET_BAD_REQUEST, "of your own");
    wavemeet_close(built_in);
    wavemeet_close(solver);
}

/* A random graph with one-way moves, and each state's true distance to a goal and an estimate of it. */
enum { STATES = 40, MOVES = 2, FAR = 1000 };
struct graph {
    int next[STATES][MOVES], left[STATES], estimate[STATES];
};

static int draw(uint64_t *seed, int below) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (int)((*seed >> 33) % (uint64_t)below);
}

static int follow_an_edge(void *context, uint64_t state, wavemeet_sink *sink) {
    for (int move = 0; move < MOVES; move++) wavemeet_emit(sink, ((const struct graph *)context)->next[state][move]);
    return 0;
}

static int nothing_is_left(void *context, uint64_t state, int *is_goal) {
    *is_goal = ((const struct graph *)context)->left[state] == 0;
    return 0;
}

static int drawn_estimate(void *context, uint64_t state, double *estimate) {
    const struct graph *graph = context;
    *estimate = graph->left[state] == FAR ? INFINITY : graph->estimate[state];
    return 0;
}

/* The distances come from a plain search, level by level. The estimates are admissible, and seldom consistent. */
static struct graph random_graph(uint64_t *seed) {
    struct graph graph;
    for (int state = 0; state < STATES; state++) {
        for (int move = 0; move < MOVES; move++) graph.next[state][move] = draw(seed, STATES);
        graph.left[state] = draw(seed, STATES) ? FAR : 0;
    }
    for (int level = 0; level < STATES; level++)
        for (int state = 0; state < STATES; state++)
            for (int move = 0; move < MOVES; move++)
                if (graph.left[state] == FAR && graph.left[graph.next[state][move]] == level)
                    graph.left[state] = level + 1;
    for (int state = 0; state < STATES; state++) graph.estimate[state] = draw(seed, graph.left[state] + 1);
    return graph;
}

static void guides_agree_with_a_plain_search(int threads) {
    const char *const methods[] = {"bfs", "guided", "deepening"};
    uint64_t seed = 1;
    int solved = 0, unreachable = 0;
    for (int round = 0; round < 40; round++) {
        struct graph graph = random_graph(&seed);
        wavemeet_solver *solver = open_space(follow_an_edge, NULL, round % 2 ? STATES : 0, &graph);
        const int left = graph.left[0];
        char request[64], found[64];
        snprintf(request, sizeof request, JSON({"start": 0, "no_path": true, "threads": %d}), threads);
        for (int i = 0; i < 3; i++) {
            const char *answer;
            wavemeet_status got = wavemeet_ask_guided(solver, request, nothing_is_left, i ? drawn_estimate : NULL,
                                                      i == 2 ? WAVEMEET_DEEPENING : 0, &graph, &answer);
            snprintf(found, sizeof found, JSON("distance":%d,"method":"%s"), left, methods[i]);
            if (left == FAR) check_answer(__LINE__, got, answer, WAVEMEET_UNREACHABLE, "exhausted");
            else check_answer(__LINE__, got, answer, WAVEMEET_OK, found);
        }
        solved += left > 1 && left < FAR;
        unreachable += left == FAR;
        wavemeet_close(solver);
    }
    CHECK(solved >= 10 && unreachable >= 5);
}

/* ---- Tests with threads ---- */

static void *cancel_once_searching(void *context) {
    struct lamps *lamps = context;
    while (lamps->calls == 0) sched_yield();
    wavemeet_cancel(lamps->solver);
    return NULL;
}

static void another_thread_can_cancel(void) {
    struct lamps lamps = {.count = 64, .fails_with_lit = -1};
    pthread_t thread;
    lamps.solver = open_space(switch_a_lamp, NULL, 0, &lamps);
    CHECK(pthread_create(&thread, NULL, cancel_once_searching, &lamps) == 0);
    EXPECT(lamps.solver, JSON({"start": 0, "census": true}), WAVEMEET_STOPPED, JSON("reason":"cancelled"));
    CHECK(pthread_join(thread, NULL) == 0);
    wavemeet_cancel(lamps.solver);
    EXPECT(lamps.solver, JSON({"start": 0, "goal": 3}), WAVEMEET_OK, JSON("distance":2,));
    wavemeet_close(lamps.solver);
}

/* An endless binary tree, whose search goes on until one of the library's threads joins in and ends it. */
struct tree {
    pthread_t asker;
    wavemeet_solver *to_cancel; /* If NULL, such a thread fails instead. */
};

static int branch(void *context, uint64_t n, wavemeet_sink *sink) {
    struct tree *tree = context;
    wavemeet_emit(sink, 2 * n);
    wavemeet_emit(sink, 2 * n + 1);
    if (pthread_equal(pthread_self(), tree->asker)) return 0;
    wavemeet_cancel(tree->to_cancel);
    return tree->to_cancel ? 0 : 5;
}

static void a_pool_thread_can_fail_or_cancel(void) {
    const char *census = JSON({"start": 1, "census": true, "threads": 3});
    struct tree tree = {.asker = pthread_self()};
    wavemeet_solver *solver = open_space(branch, NULL, 0, &tree);
    EXPECT(solver, census, WAVEMEET_SPACE_FAILED, "returned 5");
    tree.to_cancel = solver;
    EXPECT(solver, census, WAVEMEET_STOPPED, JSON("reason":"cancelled","levels":[1,2,4,8,));
    EXPECT(solver, JSON({"start": 1, "goal": 5}), WAVEMEET_OK, JSON(["1","2","5"]));
    wavemeet_close(solver);
}

static void *ask_for_hints(void *solver) {
    for (int turn = 0; turn < 5; turn++)
        EXPECT(solver, JSON({"puzzle": "lock", "start": "00", "goal": "19", "hint": true}), WAVEMEET_OK,
               JSON("next":["09","10"]));
    return NULL;
}

static void threads_share_a_solver(void) {
    wavemeet_solver *solver = open_built_in();
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) CHECK(pthread_create(&threads[i], NULL, ask_for_hints, solver) == 0);
    for (int i = 0; i < 3; i++) CHECK(pthread_join(threads[i], NULL) == 0);
    wavemeet_close(solver);
}

/* ---- Costs ---- */

/* Adding costs 1, and doubling what the context says. */
static int add_or_pay_to_double(void *toll, uint64_t n, wavemeet_sink *sink) {
    wavemeet_emit(sink, n + 1);
    wavemeet_emit_cost(sink, n * 2, *(double *)toll);
    return 0;
}

static int subtract_or_pay_to_halve(void *toll, uint64_t n, wavemeet_sink *sink) {
    if (n > 0) wavemeet_emit(sink, n - 1);
    if (n % 2 == 0) wavemeet_emit_cost(sink, n / 2, *(double *)toll);
    return 0;
}

static int a_half_unless_at_ten(void *context, uint64_t n, double *estimate) {
    (void)context;
    *estimate = n > 10 ? INFINITY : n < 10 ? 0.5 : 0;
    return 0;
}

static void moves_can_cost(void) {
    const char *one_to_ten = JSON({"start": 1, "goal": 10, "threads": 1}), *answer;
    wavemeet_solver *whole, *floats;
    double toll = 3;
    CHECK(wavemeet_open_weighted_space(add_or_pay_to_double, NULL, 0, 7, &toll, &whole) == WAVEMEET_BAD_REQUEST);
    CHECK(!whole);
    CHECK(!wavemeet_open_weighted_space(add_or_pay_to_double, subtract_or_pay_to_halve, 0, WAVEMEET_WHOLE_COSTS, &toll,
                                        &whole));
    CHECK(!wavemeet_open_weighted_space(add_or_pay_to_double, NULL, 0, WAVEMEET_FLOAT_COSTS, &toll, &floats));
    EXPECT(whole, one_to_ten, WAVEMEET_OK, JSON("cost":7,"distance":5));
    EXPECT(whole, one_to_ten, WAVEMEET_OK, JSON("method":"bidirectional_dijkstra"));
    EXPECT(whole, JSON({"start": 1, "goal": 10, "max_cost": 6}), WAVEMEET_STOPPED, JSON("reason":"cost"));
    toll = 2.25;
    EXPECT(whole, one_to_ten, WAVEMEET_SPACE_FAILED, "2.25 is not a whole number");
    EXPECT(floats, one_to_ten, WAVEMEET_OK, JSON("cost":6.25));
    wavemeet_status status = wavemeet_ask_guided(floats, one_to_ten, NULL, a_half_unless_at_ten, 0, NULL, &answer);
    CHECK(strstr(answer, JSON("method":"guided")));
    check_answer(__LINE__, status, answer, WAVEMEET_OK, JSON("cost":6.25));
    toll = -2;
    EXPECT(floats, one_to_ten, WAVEMEET_SPACE_FAILED, "-2");
    wavemeet_close(whole);
    wavemeet_close(floats);
}

static void costs_and_predecessors_are_never_dropped(void) {
    wavemeet_solver *solver;
    double toll = 3;
    CHECK(wavemeet_open_weighted_space(add_or_pay_to_double, subtract_or_pay_to_halve, 0, WAVEMEET_FLOAT_COSTS, &toll,
                                       &solver) == WAVEMEET_BAD_REQUEST);
    CHECK(!solver);
    solver = open_space(add_or_pay_to_double, NULL, 0, &toll);
    EXPECT(solver, JSON({"start": 1, "goal": 10, "threads": 1}), WAVEMEET_SPACE_FAILED, "a move costs 3");
    wavemeet_close(solver);
}

int main(int argc, char **argv) {
    each_ending_has_its_status();
    null_is_refused_or_ignored();
    an_answer_outlives_its_solver();
    a_huge_answer_is_refused();
    a_space_is_searched_one_way_or_both();
    a_bound_is_enforced();
    a_panic_is_caught();
    a_callback_can_fail();
    a_long_answer_can_be_cancelled();
    every_question_with_goals_takes_a_guide();
    a_heuristic_crosses_a_space_too_large_for_bfs();
    a_bad_guide_fails_only_its_request();
    guides_agree_with_a_plain_search(1);
    moves_can_cost();
    costs_and_predecessors_are_never_dropped();
    if (argc < 2 || strcmp(argv[1], "serial") != 0) {
        guides_agree_with_a_plain_search(3);
        another_thread_can_cancel();
        a_pool_thread_can_fail_or_cancel();
        threads_share_a_solver();
    }
    puts("ok");
    return 0;
}

package dev.queueautoscale.redis.list;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.Sighting;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.connection.RedisLink;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Queues that are plain Redis lists, named by their keys. Any number take two round trips. */
public final class RedisListSource implements QueueSource {
  private final RedisLink link;
  private final Head head;
  private final Map<String, ListFollower> followers = new HashMap<>();

  public RedisListSource(RedisEndpoint endpoint, Head head) {
    this.link = new RedisLink(endpoint);
    this.head = head;
  }

  @Override
  public Map<String, Sighting> read(List<String> queues, Instant now) {
    Map<String, Sighting> sightings = new HashMap<>();
    List<String> occupied = new ArrayList<>();
    List<RedisLink.Reply<Long>> lengths =
        link.batch(
            queues.stream()
                .<RedisLink.Request<Long>>map(
                    queue -> commands -> commands.llen(queue.getBytes(UTF_8)))
                .toList());
    for (int i = 0; i < queues.size(); i++) {
      try {
        if (lengths.get(i).get() == 0) {
          sightings.put(queues.get(i), new Sighting.Seen(follower(queues.get(i)).sawEmpty(now)));
        } else {
          occupied.add(queues.get(i));
        }
      } catch (RedisFailure e) {
        sightings.put(queues.get(i), blind(e));
      }
    }
    if (!occupied.isEmpty()) {
      peek(occupied, now, sightings);
    }
    return sightings;
  }

  private void peek(List<String> queues, Instant now, Map<String, Sighting> sightings) {
    List<RedisLink.Reply<List<Object>>> peeks =
        link.batch(queues.stream().map(queue -> follower(queue).peek(queue, head)).toList());
    for (int i = 0; i < queues.size(); i++) {
      try {
        sightings.put(
            queues.get(i),
            new Sighting.Seen(
                follower(queues.get(i)).saw(new ScriptReply(peeks.get(i).get()), now)));
      } catch (RedisFailure e) {
        sightings.put(queues.get(i), blind(e));
      }
    }
  }

  private static Sighting blind(RedisFailure failure) {
    return new Sighting.Blind(String.valueOf(failure.getMessage()));
  }

  private ListFollower follower(String queue) {
    return followers.computeIfAbsent(queue, key -> new ListFollower());
  }

  @Override
  public void close() {
    link.close();
  }
}

#include "store/result_writer.hpp"

#include "store/result_file.hpp"

namespace undula {
namespace {

/// A row that has levels, and is too large to be gathered with others, is never held whole.
bool goes_by_level(const Group& group) {
  const std::size_t bytes = sizeof(double) * group.series.front().size();
  return group.levels > 1 && bytes > netcdf::gathered_chunk_bytes;
}

std::size_t level_width(const Group& group, const Variable& variable) {
  return variable.size() / (group.has_levels(variable) ? group.levels : 1);
}

/// The number of values that a buffer holds of one row of a series.
std::size_t held_width(const Group& group, const Variable& variable) {
  return goes_by_level(group) ? level_width(group, variable) : variable.size();
}

}  // namespace

double buffer_bytes(const Group& group) {
  double values = 0;
  for (const Variable& variable : group.series) {
    values += static_cast<double>(held_width(group, variable)) * group.buffers;
  }
  for (const Variable& variable : group.constants) {
    if (group.is_final) values += static_cast<double>(variable.size());
  }
  return sizeof(double) * values;
}

ResultWriter::ResultWriter(const Destination& destination, const ResultHeader& header,
                           std::vector<Group> groups, const std::optional<ResultPosition>& position)
    : destination_(destination.locked()), groups_(std::move(groups)) {
  for (const Group& group : groups_) add_pool(group);
  if (position) {
    highest_elevation_ = position->highest_elevation;
    read_stored_run(destination_);  // It explains best why a file is no result.
    queue_.wait(post([&] {
      file_ = std::make_unique<ResultFile>(destination_.path, header, groups_, *position);
    }));
  } else {
    destination_.require_writable();
    queue_.wait(post([&] { create(header); }));
  }
  is_open_ = true;
}

ResultWriter::~ResultWriter() {
  try {
    finish(Status::failed, "the run ended unexpectedly");
  } catch (const std::exception&) {
    // Another error is already on its way to the user.
  }
}

void ResultWriter::append(const std::string& name, double time) {
  Pool& pool = pools_.at(name);
  const Group& group = pool.group;
  const bool by_level = goes_by_level(group);
  for (int level = 0; level < group.levels; ++level) {
    Block& block = pool.blocks[pool.filling];
    queue_.wait(block.stored);
    block.values[0][block.rows] = time;
    std::vector<std::span<double>> row(group.series.size());
    for (std::size_t n = 0; n < row.size(); ++n) {
      const Variable& variable = group.series[n];
      if (level > 0 && !group.has_levels(variable)) continue;
      const std::size_t width = level_width(group, variable);
      const std::size_t first = by_level ? 0 : block.rows * variable.size() + level * width;
      row[n] = std::span(block.values[n + 1]).subspan(first, width);
    }
    group.read_level(level, row);
    const bool is_last = level + 1 == group.levels;
    if (by_level || is_last) ++block.rows;
    is_mid_row_ = by_level && !is_last;
    if (block.rows < block.values[0].size()) continue;
    send(pool, by_level ? std::optional(level) : std::nullopt);
  }
}

void ResultWriter::add_final(const std::string& name) {
  // The values are read here, since only this thread may use the device and the ranks.
  Group group = *std::ranges::find(groups_, name, &Group::name);
  for (Variable& variable : group.constants) {
    if (!variable.read) continue;
    std::vector<double> values(variable.size());
    variable.read(values);
    variable.read = [values = std::move(values)](std::span<double> room) {
      std::ranges::copy(values, room.begin());
    };
  }
  send_all();
  queue_.wait(post([&] { file_->add(group); }));
}

void ResultWriter::write_warnings(const std::vector<std::string>& warnings) {
  post([this, warnings] { file_->set_warnings(warnings); });
}

void ResultWriter::flush_every(Clock::duration interval) {
  // The many results of a study may take a disk longer than the interval.
  if (Clock::now() - last_flush_ < interval || queue_.is_busy_with(flushed_)) return;
  queue_.wait(flushed_);
  send_all();
  flushed_ = post([this] { file_->flush(); });
  last_flush_ = Clock::now();
}

ResultPosition ResultWriter::sync() {
  if (!is_open_) throw std::logic_error("the result file is closed");
  send_all();
  ResultPosition position;
  queue_.wait(post([&] { position = file_->sync(); }));
  position.highest_elevation = highest_elevation_;
  last_flush_ = Clock::now();
  return position;
}

void ResultWriter::finish(Status status, const std::string& failure) {
  if (!std::exchange(is_open_, false)) return;
  send_all();
  queue_.wait(post([&] {
    if (is_mid_row_) return give_up(failure);
    file_->close(status, failure);
    file_ = nullptr;
  }));
  destination_.lock = nullptr;
}

void ResultWriter::add_pool(const Group& group) {
  if (group.series.empty()) return;
  const std::size_t rows = std::max<std::size_t>(
      netcdf::gathered_chunk_bytes / sizeof(double) / group.series.front().size(), 1);
  Pool& pool = pools_.emplace(group.name, Pool{group}).first->second;
  pool.blocks.resize(group.buffers);
  for (Block& block : pool.blocks) {
    block.values.emplace_back(rows);
    for (const Variable& variable : group.series) {
      block.values.emplace_back(rows * held_width(group, variable));
    }
  }
}

void ResultWriter::send(Pool& pool, std::optional<int> level) {
  Block& block = pool.blocks[pool.filling];
  const std::size_t rows = std::exchange(block.rows, 0);
  if (rows == 0) return;
  block.stored = post([this, &group = pool.group, &block, rows, level] {
    finish_values(group, block, rows);
    file_->append(group.name, {block.values, rows, level});
  });
  pool.filling = (pool.filling + 1) % pool.blocks.size();
}

void ResultWriter::send_all() {
  for (auto& [name, pool] : pools_) send(pool);
}

WorkQueue::Ticket ResultWriter::post(std::function<void()> job) {
  return queue_.post([this, job = std::move(job)] {
    const std::lock_guard lock(hdf5_mutex);
    try {
      destination_.try_to_write(job);
    } catch (const std::exception&) {
      give_up(Fault::current().message);
      throw;
    }
  });
}

void ResultWriter::create(const ResultHeader& header) {
  const fs::path draft = destination_.companion("part");
  std::unique_ptr<ResultFile> file;
  write_and_rename(draft, destination_.target(), [&] {
    file = std::make_unique<ResultFile>(draft, header, groups_);
    destination_.require_writable();  // Another program may have taken the name since.
  });
  file_ = std::move(file);  // Not sooner: `give_up` would mark the old result as failed.
  sync_folder_of(draft);
}

void ResultWriter::finish_values(const Group& group, Block& block, std::size_t rows) {
  for (std::size_t n = 0; n < group.series.size(); ++n) {
    const Variable& variable = group.series[n];
    const auto values = std::span(block.values[n + 1]).first(rows * held_width(group, variable));
    if (variable.blank) variable.blank(values);
    if (!variable.is_elevation) continue;
    double highest = highest_elevation_;
    for (const double eta : values) highest = std::max(highest, eta);  // This order skips NaN.
    highest_elevation_ = highest;
  }
}

void ResultWriter::give_up(const std::string& failure) {
  if (!file_) return;
  // What was written since the last flush is dropped: a row of it may be incomplete.
  const std::string run_id = std::exchange(file_, nullptr)->run_id();
  try {
    ResultFile::mark_failed(destination_.path, run_id, failure);
  } catch (const std::exception&) {
    // The first failure is the one to report.
  }
}

}  // namespace undula

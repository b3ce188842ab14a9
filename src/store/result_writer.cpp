#include "store/result_writer.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "base/fault.hpp"
#include "store/hdf5_mutex.hpp"
#include "store/result_file.hpp"
#include "store/system_file.hpp"

namespace undula {

namespace fs = std::filesystem;

namespace {

/// One to fill, one to store, and one to ride out a slow write. The first of several ranks keeps
/// just one of a map, which may be far larger than its own part of the grid.
int blocks_of(ResultFile::Table table, const Grid& grid) {
  const bool is_map = table == ResultFile::surface || table == ResultFile::volume;
  return is_map && grid.ranks > 1 ? 1 : 3;
}

/// A volume too large for its rows to be gathered in blocks is never held whole.
bool goes_by_level(const Model& setup) {
  return sizeof(double) * setup.output.volume.columns() * setup.site->grid.nz >
         gathered_chunk_bytes;
}

/// Of a block's variables.
std::vector<std::size_t> held_widths(const Model& setup, FlowGroup group) {
  std::vector<std::size_t> widths = row_widths(setup, group);
  if (group == FlowGroup::volume && goes_by_level(setup)) {
    std::ranges::fill(widths, setup.output.volume.columns());
  }
  return widths;
}

}  // namespace

StoredRun read_stored_run(const Destination& destination) {
  const Destination held = destination.locked();
  const std::lock_guard lock(hdf5_mutex);
  try {
    return ResultFile::read_run(held.path);
  } catch (const std::system_error& error) {
    throw held.cannot_write(error.code().message());
  }
}

ResultWriter::ResultWriter(const Model& setup, const Destination& destination)
    : destination_(destination.locked()),
      dry_(setup),
      dry_in_volume_(setup, setup.output.volume),
      goes_by_level_(goes_by_level(setup)) {
  for (const auto& [table, widths] : ResultFile::tables_of(setup)) {
    add_pool(table, table == ResultFile::volume ? held_widths(setup, FlowGroup::volume) : widths,
             blocks_of(table, setup.site->grid));
  }
}

ResultWriter::ResultWriter(const Model& setup, const Destination& destination,
                           const std::string& device)
    : ResultWriter(setup, destination) {
  destination_.require_writable();
  queue_.wait(post([&] { create(setup, device); }));
  is_open_ = true;
}

ResultWriter::ResultWriter(const Model& setup, const Destination& destination,
                           const std::string& device, const ResultPosition& position)
    : ResultWriter(setup, destination) {
  highest_elevation_ = position.highest_elevation;
  read_stored_run(destination_);  // For what it says of a file that is no result.
  queue_.wait(post(
      [&] { file_ = std::make_unique<ResultFile>(destination_.path, setup, device, position); }));
  is_open_ = true;
}

ResultWriter::~ResultWriter() {
  try {
    finish(Status::failed, "the run ended unexpectedly");
  } catch (const std::exception&) {
    // Another error is already on its way to the user.
  }
}

double ResultWriter::buffer_bytes(const Grid& grid) {
  return 2 * sizeof(double) * static_cast<double>(grid.columns()) *
         blocks_of(ResultFile::surface, grid);
}

double ResultWriter::flow_buffer_bytes(const Model& setup) {
  double values = 0;
  for (const FlowGroup group : flow_groups) {
    for (const std::size_t width : held_widths(setup, group)) {
      values +=
          static_cast<double>(width) * blocks_of(ResultFile::table_of(group), setup.site->grid);
    }
  }
  if (const Grid& grid = setup.site->grid; setup.site->uplift) {
    values += static_cast<double>(grid.columns()) * blocks_of(ResultFile::surface, grid);
  }
  if (setup.output.statistics.count() > 0) {
    values += StatisticsMaps::count * static_cast<double>(setup.site->grid.columns());
  }
  return sizeof(double) * values;
}

void ResultWriter::write_surface(double time, const SurfaceSource& source) {
  std::vector<std::span<double>> row = next_row(begin_row(ResultFile::surface, time));
  row.resize(3);
  source(row[0], row[1], row[2]);
  end_row(ResultFile::surface);
}

void ResultWriter::write_gauges(double time, std::span<const double> eta) {
  Block& block = begin_row(ResultFile::gauges, time);
  std::copy(eta.begin(), eta.end(), &block.values[1][block.rows * eta.size()]);
  end_row(ResultFile::gauges);
}

void ResultWriter::write_diagnostics(double time, const Diagnostics& diagnostics) {
  Block& block = begin_row(ResultFile::diagnostics, time);
  block.values[1][block.rows] = diagnostics.iterations;
  block.values[2][block.rows] = diagnostics.residual;
  block.values[3][block.rows] = diagnostics.energy;
  block.values[4][block.rows] = diagnostics.volume;
  end_row(ResultFile::diagnostics);
}

void ResultWriter::write_flow(FlowGroup group, double time, const RowSource& source) {
  const int table = ResultFile::table_of(group);
  source(next_row(begin_row(table, time)));
  end_row(table);
}

void ResultWriter::write_volume(double time, int levels, const LevelSource& source) {
  if (goes_by_level_) return write_by_level(time, levels, source);
  write_flow(FlowGroup::volume, time, [&](Row row) {
    const std::size_t columns = row.back().size();
    for (int level = 0; level < levels; ++level) {
      std::vector<std::span<double>> parts;
      for (const std::span<double> values : row) {
        parts.push_back(level * columns < values.size() ? values.subspan(level * columns, columns)
                                                        : std::span<double>());
      }
      source(level, parts);
    }
  });
}

void ResultWriter::write_by_level(double time, int levels, const LevelSource& source) {
  Pool& pool = pools_.at(ResultFile::volume);
  for (int level = 0; level < levels; ++level) {
    Block& block = begin_row(ResultFile::volume, time);
    std::vector<std::span<double>> row = next_row(block);
    if (level > 0) std::fill(row.begin() + volume_quantities, row.end(), std::span<double>());
    source(level, row);
    is_mid_row_ = level + 1 < levels;
    block.stored = post([this, &block, level] { store_level(block, level); });
    pool.filling = (pool.filling + 1) % pool.blocks.size();
  }
}

void ResultWriter::write_statistics(const Model& setup, const StatisticsMaps& maps) {
  send_all();
  queue_.wait(post([&] { file_->add_statistics(setup, maps); }));
}

void ResultWriter::write_warnings(const std::vector<std::string>& warnings) {
  post([this, warnings] { file_->set_warnings(warnings); });
}

void ResultWriter::flush_every(Clock::duration interval) {
  if (Clock::now() - last_flush_ < interval) return;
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

void ResultWriter::add_pool(int table, const std::vector<std::size_t>& widths, int blocks) {
  const std::size_t rows =
      std::max<std::size_t>(gathered_chunk_bytes / sizeof(double) / widths.front(), 1);
  pools_[table].blocks.resize(blocks);
  for (Block& block : pools_[table].blocks) {
    block.values.emplace_back(rows);
    for (const std::size_t width : widths) block.values.emplace_back(rows * width);
  }
}

ResultWriter::Block& ResultWriter::begin_row(int table, double time) {
  Pool& pool = pools_.at(table);
  Block& block = pool.blocks[pool.filling];
  queue_.wait(block.stored);
  block.values[0][block.rows] = time;
  return block;
}

std::vector<std::span<double>> ResultWriter::next_row(Block& block) {
  std::vector<std::span<double>> row;
  for (std::vector<double>& values : std::span(block.values).subspan(1)) {
    const std::size_t width = values.size() / block.values[0].size();
    row.push_back(std::span(values).subspan(block.rows * width, width));
  }
  return row;
}

void ResultWriter::end_row(int table) {
  Block& block = pools_[table].blocks[pools_[table].filling];
  if (++block.rows == block.values[0].size()) send(table);
}

void ResultWriter::send(int table) {
  Pool& pool = pools_[table];
  Block& block = pool.blocks[pool.filling];
  const std::size_t rows = std::exchange(block.rows, 0);
  if (rows == 0) return;
  block.stored = post([this, table, &block, rows] { store(table, block, rows); });
  pool.filling = (pool.filling + 1) % pool.blocks.size();
}

void ResultWriter::send_all() {
  for (const auto& entry : pools_) send(entry.first);
}

WorkQueue::Ticket ResultWriter::post(std::function<void()> job) {
  return queue_.post([this, job = std::move(job)] {
    const std::lock_guard lock(hdf5_mutex);
    try {
      job();
    } catch (const hdf5::Error& error) {
      fail_to_write(error.what());
    } catch (const std::system_error& error) {
      fail_to_write(error.code().message());
    } catch (const std::exception&) {
      give_up(Fault::current().message);
      throw;
    }
  });
}

void ResultWriter::create(const Model& setup, const std::string& device) {
  const fs::path draft = destination_.companion("part");
  std::error_code ignored;
  fs::remove(draft, ignored);  // A kill may have left it.
  try {
    auto file = std::make_unique<ResultFile>(draft, setup, device);
    destination_.require_writable();  // Another program may have taken the name since.
    std::error_code error;
    fs::rename(draft, destination_.target(), error);
    if (error) throw destination_.cannot_write(error.message());
    file_ = std::move(file);
    sync_folder_of(draft);
  } catch (const std::exception&) {
    fs::remove(draft, ignored);
    throw;
  }
}

void ResultWriter::store(int table, Block& block, std::size_t rows) {
  for (std::vector<double>& values : std::span(block.values).subspan(1)) {
    if (table == ResultFile::surface) dry_.blank(values);
    if (table == ResultFile::volume) dry_in_volume_.blank(values);
  }
  file_->append(static_cast<ResultFile::Table>(table), rows, block.values);
  if (table != ResultFile::surface && table != ResultFile::gauges) return;
  const std::size_t width = block.values[1].size() / block.values[0].size();
  double highest = highest_elevation_;
  for (const double eta : std::span(block.values[1]).first(rows * width)) {
    highest = std::max(highest, eta);  // In this order it passes over NaN.
  }
  highest_elevation_ = highest;
}

void ResultWriter::store_level(Block& block, int level) {
  for (const std::span<double> values : next_row(block)) dry_in_volume_.blank(values);
  file_->append_level(level, block.values);
}

void ResultWriter::fail_to_write(const std::string& cause) {
  give_up(destination_.cannot_write(cause).what());
  throw destination_.cannot_write(cause);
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
